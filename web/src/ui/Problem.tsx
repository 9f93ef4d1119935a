import type { JSX } from "preact";

/** A message that screen readers announce, or nothing. */
export function Problem({ children }: { children?: string }): JSX.Element | null {
  return children ? (
    <p class="problem" role="alert">
      {children}
    </p>
  ) : null;
}
