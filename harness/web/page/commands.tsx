import type { ComponentChildren, VNode } from "preact";
import { current } from "./state.js";

export interface Command {
  /** Without it, the command works on both screens. */
  on?: "student" | "class";
  keys: string[];
  label: string;
  run: (shift: boolean) => unknown;
}

/** `keys.tsx` fills this, so that screens can show buttons for commands that in turn use those screens. */
export const commands: Command[] = [];

const KEY_NAMES: Record<string, string> = {
  " ": "Space",
  Escape: "Esc",
  ArrowRight: "→",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

export function Key({ name }: { name: string }): VNode {
  return <kbd>{KEY_NAMES[name] ?? name}</kbd>;
}

/** A button that does what a key does, and shows the key. */
export function KeyButton({
  name,
  children,
  pressed,
}: {
  name: string;
  children?: ComponentChildren;
  pressed?: boolean;
}): VNode {
  const screen = current.value ? "student" : "class";
  const command = commands.find(({ on = screen, keys }) => on === screen && keys.includes(name));
  return (
    <button type="button" class="quiet" aria-pressed={pressed} onClick={() => command?.run(false)}>
      <Key name={name} /> {children ?? command?.label}
    </button>
  );
}
