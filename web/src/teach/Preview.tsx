// The draft as students will see it, with the author's own buttons under each figure.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Engine } from "../engine/engine";
import { Blocks } from "../pages/LessonPage";
import { Loading } from "../pages/LoadingLessons";
import { passingNotebook } from "../pages/Reading";
import { go, routeOf } from "../pages/route";
import type { Entry } from "../state/course/entry";
import { wanted } from "./draft";
import { findingOn } from "./fairness";
import { fillIn, takeInHand } from "./solving";
import type { Read } from "./source";

interface Props {
  read?: Read;
  /** The text has changed since it was read. */
  stale: boolean;
  engine: Engine;
  onError(error: Error): void;
}

export function Preview({ read, stale, engine, onError }: Props): JSX.Element {
  const notebook = useMemo(passingNotebook, []);
  // Its name follows its title, and must not part the figures from their state.
  const lesson = useMemo(() => read && { ...read.shown, name: "draft" }, [read]);
  const box = useRef<HTMLElement>(null);
  const followed = useRef(wanted.peek().line ? undefined : wanted.peek());
  useEffect(() => {
    const { line } = wanted.value;
    if (!read || stale || !line || followed.current === wanted.value) return;
    followed.current = wanted.value;
    const block = box.current?.querySelector<HTMLElement>(
      `[data-block="${read.lines.findLastIndex((start) => start <= line)}"]`,
    );
    if (block) box.current?.scrollTo({ top: block.offsetTop - 12 });
  }, [read, stale, wanted.value]);
  const under = ({ block: { figure }, answer }: Entry, place: number): JSX.Element | null => {
    if (!figure || !read) return null;
    const line = read.lines[place];
    const toPlayground = (): void => {
      takeInHand(line);
      go(figure.link.replace(/(?<=[#&])(show|controls)=[^&]*&?/gi, "").replace(/&+$/, ""));
    };
    return (
      <div class="row authoring">
        <span class="hint">
          Only you see this. Line {line}.{findingOn(read.lesson.blocks[place]) === "" && " It is fair."}
        </span>
        {figure.challenge && (
          <button
            type="button"
            class="small"
            disabled={answer.value === undefined || stale}
            title="Solve the figure above, and then press this"
            onClick={() => fillIn(engine, read, place, JSON.stringify(answer.peek())).catch(onError)}
          >
            Use as the solution
          </button>
        )}
        {!routeOf(figure.link).lab && (
          <button type="button" class="small" onClick={toPlayground}>
            Solve it in the playground
          </button>
        )}
      </div>
    );
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={box} class="shown" aria-label="Preview" aria-busy={stale} tabIndex={0}>
      {lesson ? (
        <article class="lesson">
          <h2>{lesson.title}</h2>
          <Blocks lesson={lesson} notebook={notebook} under={under} />
        </article>
      ) : (
        <Loading />
      )}
    </section>
  );
}
