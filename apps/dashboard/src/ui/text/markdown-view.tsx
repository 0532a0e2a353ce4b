import "../../styles/markdown.css";
import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

/** Untrusted Markdown. Its HTML is shown as text, and it loads nothing: an image becomes a link. */
export const MarkdownView = memo(function MarkdownView({ text }: { text: string }) {
  return (
    <div className="markdown padded">
      <ReactMarkdown remarkPlugins={[remarkGfm, () => foldDetails]} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});

/** A relative address means a page of the forge, and here it would mean one of the sidecar. */
function WebLink({ href = "", children }: { href?: string; children?: ReactNode }) {
  if (!/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** Every heading is one level below its panel's, so that the page's outline has no gap. */
const MinorHeading = ({ children }: { children?: ReactNode }) => <h3>{children}</h3>;
const MajorHeading = ({ children }: { children?: ReactNode }) => <h3 className="major">{children}</h3>;

const components: Components = {
  h1: MajorHeading,
  h2: MajorHeading,
  h4: MinorHeading,
  h5: MinorHeading,
  h6: MinorHeading,
  a: WebLink,
  img: ({ src, alt }) => <WebLink href={src}>[Image: {alt || src}]</WebLink>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

interface Node {
  type: string;
  value?: string;
  children?: Node[];
  data?: { hName: string };
}

const element = (hName: string, children: Node[]): Node => ({ type: "element", data: { hName }, children });

/** Candyland folds parts of a pull request with `<details>`, each tag on a line of its own. Only that form is folded here. */
function foldDetails(root: { children: Node[] }): void {
  const top: Node[] = [];
  const open: Node[][] = [];
  for (const node of root.children) {
    const siblings = open.at(-1) ?? top;
    const html = node.type === "html" ? (node.value ?? "") : "";
    const summary = /^<details><summary>([^<]+)<\/summary>$/.exec(html)?.[1];
    if (summary) {
      const children = [element("summary", [{ type: "text", value: summary }])];
      siblings.push(element("details", children));
      open.push(children);
    } else if (html === "</details>" && open.length > 0) open.pop();
    else siblings.push(node);
  }
  root.children = top;
}
