interface Redirection {
  worktree: string;
  /** The user's checkouts of the repo. */
  checkouts: string[];
  /** The folder of Candyland's other worktrees of the repo. Each is two levels below it. */
  pool: string;
}

/**
 * The source of a `sitecustomize` module that makes Python import the repo's code from the worktree, even if an install
 * points to another copy through a `.pth` file, an editable finder, a link or `pip install .`. The virtualenv is not
 * changed.
 */
export const siteCustomization = ({ worktree, checkouts, pool }: Redirection): string => `# coding: utf-8
import os, sys

WORKTREE = os.path.realpath(${JSON.stringify(worktree)})
CHECKOUTS = sorted(map(os.path.realpath, ${JSON.stringify(checkouts)}), key=len, reverse=True)
POOL = os.path.realpath(${JSON.stringify(pool)})
${PROGRAM}`;

const PROGRAM = `NOT_SOURCE = {"site-packages", "dist-packages", ".git"}
PREFIXES = [os.path.realpath(prefix) for prefix in (sys.prefix, getattr(sys, "base_prefix", sys.prefix))]
installed_copies = {}


def parts_below(folder, path):
    """The way from folder down to path, or None if path lies elsewhere."""
    folder = os.path.normcase(folder) + os.sep
    if not (os.path.normcase(path) + os.sep).startswith(folder):
        return None
    return [part for part in path[len(folder):].split(os.sep) if part]


def counterpart(path):
    """The worktree's own version of a path in another copy of the repo, or None."""
    path = os.path.realpath(path)
    for copy, source in installed_copies.items():
        parts = parts_below(copy, path)
        if parts is not None:
            return os.path.join(source, *parts)
    # The folder around the worktree holds the copies of the checkout's siblings.
    own = os.path.dirname(WORKTREE) if parts_below(POOL, WORKTREE) else WORKTREE
    if parts_below(own, path) is not None:
        return None
    for root, depth in [(POOL, 2)] + [(checkout, 0) for checkout in CHECKOUTS]:
        parts = parts_below(root, path)
        if parts is None:
            continue
        in_python = any(parts_below(root, prefix) and parts_below(prefix, path) is not None for prefix in PREFIXES)
        if in_python or len(parts) < depth or NOT_SOURCE.intersection(parts):
            return None
        return os.path.join(WORKTREE, *parts[depth:])
    return None


def read(*parts):
    try:
        with open(os.path.join(*parts), encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def note_installed_copies(site):
    """pip records the folder from which it installed a distribution in direct_url.json (PEP 610)."""
    for name in os.listdir(site):
        origin = read(site, name, "direct_url.json") if name.endswith(".dist-info") else ""
        if '"dir_info"' not in origin or '"editable":true' in origin.replace(" ", ""):
            continue
        import json
        from urllib.parse import unquote, urlparse

        project = unquote(urlparse(json.loads(origin)["url"]).path)[1 if os.name == "nt" else 0:]
        own = counterpart(project)
        if own is None:
            continue
        for top in {line.split(",")[0].split("/")[0] for line in read(site, name, "RECORD").splitlines()} - {"", ".."}:
            for layout in ("src", "lib", "python", ""):
                if any(os.path.exists(os.path.join(root, layout, top)) for root in (project, own)):
                    installed_copies[os.path.join(os.path.realpath(site), top)] = os.path.join(own, layout, top)
                    break


def redirect_imports():
    from _thread import get_ident
    from importlib.machinery import PathFinder

    for site in sys.path:
        if os.path.basename(site) in ("site-packages", "dist-packages") and os.path.isdir(site):
            note_installed_copies(site)
    # setuptools' strict mode lists a folder of links, which no worktree has. The finder follows those.
    replaced = [entry for entry in sys.path if os.path.isabs(entry) and "__editable__" not in entry and counterpart(entry)]
    sys.path[:] = [counterpart(entry) if entry in replaced else entry for entry in sys.path]
    asking = set()

    def own_spec(name, spec):
        folders = spec.submodule_search_locations
        own_folders = folders and [counterpart(folder) or folder for folder in folders]
        if not spec.has_location:
            if not folders or own_folders == list(folders):
                return None
            spec.submodule_search_locations = own_folders
            return spec
        own = counterpart(spec.origin)
        # A script that was started by its full path, such as a git hook, keeps the modules beside it.
        if own is None or (sys.path[0] and parts_below(sys.path[0], spec.origin) is not None):
            return None
        folder, stem = os.path.dirname(own), os.path.basename(own).split(".")[0]
        if stem == "__init__":
            folder, stem = os.path.split(folder)
        found = PathFinder.find_spec(stem, [folder])
        if found is None:
            raise ModuleNotFoundError("No module named %r in %s" % (name, WORKTREE), name=name)
        if not found.has_location:
            found.name, found.submodule_search_locations = name, [os.path.join(folder, stem)]
            return found
        from importlib.util import spec_from_file_location

        return spec_from_file_location(name, found.origin)

    class WorktreeFinder:
        def find_spec(self, name, path=None, target=None):
            # Another finder may ask all the finders in its turn.
            question = (get_ident(), name)
            if question in asking:
                return None
            asking.add(question)
            try:
                for finder in sys.meta_path[sys.meta_path.index(self) + 1:]:
                    spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
                    if spec is not None:
                        return own_spec(name, spec)
                return None
            finally:
                asking.discard(question)

        def find_distributions(self, context=None):
            """setup.py develop leaves the metadata beside the code, where console scripts look for it."""
            if not replaced or context is None or "path" in vars(context):
                return []
            from importlib.metadata import DistributionFinder

            return PathFinder.find_distributions(DistributionFinder.Context(name=context.name, path=replaced))

    sys.meta_path.insert(0, WorktreeFinder())


def run_hidden_sitecustomize():
    own = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize
    except ImportError as error:
        if getattr(error, "name", "sitecustomize") != "sitecustomize":
            raise
    finally:
        sys.modules.setdefault("sitecustomize", own)


sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != os.path.dirname(os.path.abspath(__file__))]
if sys.version_info >= (3, 8):
    redirect_imports()
    run_hidden_sitecustomize()
`;
