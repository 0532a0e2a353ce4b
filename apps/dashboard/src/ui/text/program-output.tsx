// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with one
const TERMINAL_CODES = /\x1b\[[0-9;?]*[A-Za-z]/g;

/** What a program printed. */
export function ProgramOutput({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre className="output" tabIndex={0}>
      {text.replace(TERMINAL_CODES, "").trimEnd() || "(no output)"}
    </pre>
  );
}
