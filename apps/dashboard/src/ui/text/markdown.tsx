import { Loaded } from "../loaded.tsx";
import { useModule } from "../module.ts";

export function Markdown({ text }: { text: string }) {
  const viewer = useModule("Markdown viewer", () => import("./markdown-view.tsx"));
  return <Loaded query={viewer}>{({ MarkdownView }) => <MarkdownView text={text} />}</Loaded>;
}
