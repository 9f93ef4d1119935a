import type { ComponentChildren, JSX } from "preact";
import { catalog, isSingleFile } from "../loader";
import { Go } from "./Header";

interface Props {
  kind: "lesson" | "lab";
  current?: string;
  children: ComponentChildren;
}

/** A lesson or an experiment, beside the list of them all. */
export function WithContents({ kind, current, children }: Props): JSX.Element {
  const entries = kind === "lesson" ? catalog.lessons : catalog.experiments;
  return (
    <div class="reader">
      <nav class="contents" aria-label={kind === "lesson" ? "Lessons" : "Experiments"}>
        <ol>
          {entries.map(({ name, title }) => (
            <li key={name}>
              <Go
                to={`#${kind}=${encodeURIComponent(name)}`}
                entry={{ lab: kind === "lab" }}
                current={name === current}
              >
                {title}
              </Go>
            </li>
          ))}
        </ol>
        {!isSingleFile && (
          <p class="hint">
            <a href="notes/index.html">A sample chapter</a> · <a href="licences.txt">Licences</a>
          </p>
        )}
      </nav>
      {children}
    </div>
  );
}

export function Unknown({ what, name }: { what: string; name?: string }): JSX.Element {
  return (
    <p class="banner problem" role="alert">
      There is no {what} named “{name}”.
    </p>
  );
}
