import type { ComponentChildren, JSX } from "preact";
import type { Lesson } from "protocol";
import { notebook } from "../browser";
import { catalog, isSingleFile } from "../loader";
import { Go } from "./Header";

interface Props {
  kind: "lesson" | "lab";
  current?: string;
  children: ComponentChildren;
}

/** A tick for a lesson that is done, and a count for one that is begun. */
function Mark({ lesson }: { lesson: Lesson }): JSX.Element | null {
  const { done, tasks } = notebook.progress(lesson);
  if (done === 0) return null;
  const words = done === tasks ? "Done" : `Begun: ${done} of ${tasks} tasks done`;
  return (
    <span class={done === tasks ? "mark done" : "mark"} role="img" aria-label={words} title={words}>
      {done === tasks ? "✓" : `${done}/${tasks}`}
    </span>
  );
}

/** A lesson or an experiment, beside the list of them all. */
export function WithContents({ kind, current, children }: Props): JSX.Element {
  const entries = kind === "lesson" ? catalog.lessons : catalog.experiments;
  return (
    <div class="reader">
      <nav class="contents" aria-label={kind === "lesson" ? "Lessons" : "Experiments"}>
        <ol>
          {entries.map(({ name, title }, i) => (
            <li key={name}>
              <Go
                to={`#${kind}=${encodeURIComponent(name)}`}
                entry={{ lab: kind === "lab" }}
                current={name === current}
              >
                {title}
              </Go>
              {kind === "lesson" && <Mark lesson={catalog.lessons[i] as Lesson} />}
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
