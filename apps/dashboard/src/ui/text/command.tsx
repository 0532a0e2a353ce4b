import { ActionIcon, CopyButton } from "@mantine/core";
import { Check, Copy } from "lucide-react";

/** A command for the user's terminal, with a button that copies it. */
export function Command({ text }: { text: string }) {
  return (
    <span className="row command">
      <code className="prose">{text}</code>
      <CopyButton value={text}>
        {({ copied, copy }) => (
          <ActionIcon
            variant="subtle"
            color="gray"
            size={24}
            aria-label={copied ? "Copied" : "Copy the command"}
            onClick={copy}
          >
            {copied ? <Check size={13} /> : <Copy size={13} />}
          </ActionIcon>
        )}
      </CopyButton>
    </span>
  );
}
