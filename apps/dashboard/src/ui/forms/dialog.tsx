import { Modal } from "@mantine/core";
import type { ReactNode } from "react";
import { isRepeatedClick } from "./action-button.tsx";

interface Props {
  title: string;
  isOpen: boolean;
  size?: "md" | "xl";
  onClose(): void;
  children: ReactNode;
}

export function Dialog({ title, isOpen, size = "md", onClose, children }: Props) {
  return (
    // Locking the scroll adds a style element without the nonce.
    <Modal.Root opened={isOpen} size={size} onClose={onClose} lockScroll={false} closeOnClickOutside={false}>
      <Modal.Overlay onClick={(click) => isRepeatedClick(click) || onClose()} />
      <Modal.Content>
        {/* As a header it would be the page's second banner. */}
        <Modal.Header role="none">
          <Modal.Title>{title}</Modal.Title>
          <Modal.CloseButton aria-label="Close" />
        </Modal.Header>
        <Modal.Body>{children}</Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}
