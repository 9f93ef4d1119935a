// Opening a link, a file or an example, as an act that can be undone.
import { signal } from "@preact/signals";
import type { OpenParams, Question, Scenario } from "protocol";
import { Cancelled, Refusal } from "../../engine/errors";
import { nameTable, sourceOf } from "../../engine/source";
import type { Playground } from "../playground";
import { tabOf } from "../view/kit";
import { withRecording, withRival } from "../work/menu";
import { withEdit } from "../work/merge";
import { type Arrival, fromFile, fromLink, type Work, withScenario } from "../work/work";
import type { Shown } from "./edits";

export type Tiles = OpenParams["tiles"];

interface HowToOpen extends Omit<OpenParams, "fragment"> {
  control?: string;
  /** Begins a new line of work. */
  line?: string;
  /** It is this scenario, edited as text. What was changed in it is applied to the present one, and the view stays. */
  edited?: Scenario;
  /** It is an example, which opens in its own view, and keeps the person's pins, scripts and paint as a file does. */
  example?: boolean;
}

export class Opener {
  /** What a file left unsaid. */
  readonly assumed = signal<string[]>([]);
  /** What a file's letters mean. No answer gives the file up. */
  readonly question = signal<Question & { answer(tiles?: Tiles): void }>();
  private reading?: AbortController;

  constructor(private readonly page: Playground) {}

  /** Reads a fragment or a file, and changes nothing. */
  async read(from: string | Bytes, params: OpenParams = {}, signal?: AbortSignal): Promise<Arrival> {
    const [fragment, bytes] = typeof from === "string" ? [from] : [undefined, from];
    const { value } = await this.page.engine.call("open", { ...params, fragment }, { bytes, signal });
    if (!value.scenario) throw new Refusal({ message: "The link holds no scenario" });
    nameTable(value.scenario, value.table);
    return value as Arrival;
  }

  /** Opens a fragment or a file. If that is refused, nothing changes, and the error is shown and thrown. */
  async open(
    from: string | Bytes,
    { control = "page", line, edited, example, ...params }: HowToOpen = {},
  ): Promise<Shown> {
    this.reading?.abort();
    this.reading = new AbortController();
    let opened: Arrival;
    // A file that holds a link with more than a scenario is opened as a link.
    const isLink = (): boolean =>
      !example &&
      (typeof from === "string" ||
        [opened.pins, opened.kept, opened.draft, opened.goal, opened.colours, ...Object.values(opened.view)].some(
          Boolean,
        ));
    const also = (): void => {
      this.assumed.value = opened.assumed ?? [];
      if (edited && !isLink()) return;
      const { view, metric, scale, cost, axis, average, show, controls } = this.page.view.peek();
      this.page.playback.pause();
      const ownView = isLink() || example;
      // A recording's question is why it does not learn, so it opens on the answer.
      const first = opened.scenario.explore.recording && !show && this.page.edits.shown.peek()?.analysis.hasValues;
      const kept = first ? { view: "verdict" } : { view, metric, scale, cost, axis, average, show, controls };
      this.page.view.value = ownView ? opened.view : kept;
      this.page.arrange({ tool: { kind: "inspect" }, tab: isLink() ? tabOf(opened) : this.page.kit.peek().tab });
      if (example) this.page.arrange({ asTable: undefined });
      this.page.drive.remade.value = false;
      this.page.pointer.value = undefined;
      this.page.race.pickedLearner.value = 0;
    };
    const outcome = await this.page.edits.ask({ control, also, signal: this.reading.signal }, async (work, signal) => {
      opened = await this.read(from, { ...params, present: work && sourceOf(work.scenario) }, signal);
      if (!work || isLink()) return fromLink(opened, this.page.rules, line ?? work?.line);
      return edited
        ? withScenario(work, withEdit(edited, opened.scenario, work.scenario), this.page.rules)
        : fromFile(work, opened.scenario, this.page.rules);
    });
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }

  /** Adds the first recording of a file to the race. Its steps must fit the world on show. */
  addRival(file: Bytes, label: string): Promise<void> {
    const { rules } = this.page;
    return this.takeRecording(file, "rivals", (work, { explore }) =>
      withRival(work, { spec: { label: label.slice(0, rules.maxLabel), ...explore } }, rules),
    );
  }

  /** Makes a file's recording the first explorer, and keeps the rest of the scenario. */
  answerWith(file: Bytes): Promise<void> {
    return this.takeRecording(file, "page", (work, recorded) => withRecording(work, recorded, this.page.rules));
  }

  private async takeRecording(
    file: Bytes,
    control: string,
    change: (work: Work, recorded: Scenario) => Work,
  ): Promise<void> {
    await this.page.edits.ask({ control }, async (work, signal) => {
      const { scenario } = await this.read(file, { present: work && sourceOf(work.scenario) }, signal);
      if (!scenario.explore.recording)
        throw new Refusal({
          message: "The file holds no recording. Choose one that env.save wrote, or a CSV of steps.",
        });
      return change(work as Work, scenario);
    });
  }

  /** Tries again with the person's answer, where the importer would have to guess what a letter means. */
  async withAnswers<T>(attempt: (tiles: Tiles) => Promise<T>, tiles?: Tiles): Promise<T> {
    try {
      return await attempt(tiles);
    } catch (error) {
      const question = error instanceof Refusal && error.problem.question;
      if (!question) throw error;
      this.page.edits.refusal.value = undefined;
      const answers = await new Promise<Tiles>((answer) => {
        this.question.value = { ...question, answer };
      });
      this.question.value = undefined;
      if (!answers) throw new Cancelled();
      return this.withAnswers(attempt, { ...tiles, ...answers });
    }
  }
}
