import { Button, type ButtonProps } from "@mantine/core";
import type { MouseEvent } from "react";

/** The first click may have put something else under the pointer, which the second must not act on. */
export const isRepeatedClick = ({ detail }: MouseEvent): boolean => detail > 1;

interface Props extends Omit<ButtonProps, "disabled"> {
  action: { isPending: boolean };
  onClick(): void;
}

/** A button that starts an action, or opens its form. A double click counts once. */
export function ActionButton({ action, onClick, ...props }: Props) {
  return <Button {...props} disabled={action.isPending} onClick={(click) => isRepeatedClick(click) || onClick()} />;
}
