// The figures of the cell that is pointed at, and the story of the last step.
import type { ComponentChildren, JSX } from "preact";
import type { Action } from "protocol";
import { actionLabel, compact, count, signed } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";
import { meaningOf } from "../ui/Term";
import { Whose } from "./Card";
import { chosenLearner, learnerColours } from "./series";

/** Enough to check a backup or a probability by hand. */
const DIGITS = 4;

const percent = (chance: number): string => `${compact(100 * chance, DIGITS)}%`;

function Outcomes({ action }: { action: Action }): JSX.Element {
  const plain = useShown().scenario.world.stepReward ?? 0; // the cell's remark gives it
  return (
    <td class="outcomes">
      {action.outcomes.map((outcome) => (
        <span key={outcome.name}>
          {outcome.name} {percent(outcome.chance)}
          {outcome.estimate !== undefined && <i> ({percent(outcome.estimate)})</i>}
          {outcome.reward !== plain && <b title="reward"> {signed(outcome.reward)}</b>}
        </span>
      ))}
      {action.more > 0 && <span>and {count(action.more)} more</span>}
    </td>
  );
}

export function ActionHeadings({ withAgentQ }: { withAgentQ: boolean }): JSX.Element {
  const page = usePage();
  const { learners, learns } = useShown().analysis;
  const { view, drive } = page.view.value;
  const counted = drive || (learns && view !== "stationary");
  const learner = learners[chosenLearner(page)];
  return (
    <>
      <th scope="col">action</th>
      <th scope="col" title="The probability that the agent takes this action here">
        π
      </th>
      <th scope="col" title={meaningOf(counted ? "frequency" : "stationary")}>
        {counted ? "frequency" : "stationary p"}
      </th>
      <th scope="col">visits</th>
      <th scope="col" title={meaningOf("actionValue")}>
        Q*
      </th>
      {withAgentQ && <th scope="col">agent's Q</th>}
      <th scope="col" title={learner?.label}>
        learner's Q
      </th>
      <th scope="col" class="outcomes">
        outcomes <i>(model's estimate)</i> <b>reward</b>
      </th>
    </>
  );
}

export function ActionFigures({ action }: { action: Action }): JSX.Element {
  const optimal = compact(action.optimal, DIGITS);
  return (
    <>
      <th scope="row">{actionLabel(action.name)}</th>
      <td>{compact(action.policy, DIGITS)}</td>
      <td>{compact(action.share, DIGITS)}</td>
      <td>{count(action.visits)}</td>
      <td>{action.isBest ? <b title="optimal">{optimal}</b> : optimal}</td>
      {action.agentQ !== undefined && <td>{action.agentQ === null ? "−∞" : compact(action.agentQ, DIGITS)}</td>}
      <td>{!action.kept ? "pruned" : action.learned === undefined ? "–" : compact(action.learned, DIGITS)}</td>
      <Outcomes action={action} />
    </>
  );
}

/** The children stand in for the story while the timeline is at no step. A brief one tells of the chosen learner alone. */
export function LastStep({ brief, children }: { brief?: boolean; children?: ComponentChildren }): JSX.Element {
  const page = usePage();
  const frame = page.frames.drawn.value;
  if (!frame?.story || page.playback.timed) return <>{children}</>;
  const { story } = frame;
  const { scenario, analysis } = frame.of;
  const colours = learnerColours(page, scenario.learners);
  return (
    <div class="story">
      <p>
        <Whose />
        <b>{story.sample}</b>
      </p>
      {story.explorer && (
        <p>
          <b class="explorer">The agent.</b> {story.explorer.why} {story.explorer.learned}
        </p>
      )}
      {story.learners?.map(
        (text, i) =>
          (!brief || (i === chosenLearner(page) && !(story.explorer && page.view.value.explorer))) && (
            <p key={i}>
              <b style={{ color: colours[i] }}>
                <Scripted text={analysis.learners[i]?.short ?? ""} />
              </b>{" "}
              {text}
            </p>
          ),
      )}
    </div>
  );
}

export function CellFigures(): JSX.Element | null {
  const page = usePage();
  const { cell, titles, focus } = page.race;
  const pointer = page.pointer.value;
  if (!cell) return null;
  return (
    <div data-figure="cell">
      <p class="cell-title">
        <b>
          {titles.length > 1 && `${titles[focus.value]} · `}
          {cell.title}
        </b>{" "}
        · {cell.remark}
      </p>
      {cell.actions && (
        <table>
          <thead>
            <tr>
              <ActionHeadings withAgentQ={cell.actions[0]?.agentQ !== undefined} />
            </tr>
          </thead>
          <tbody>
            {cell.actions.map((action) => (
              <tr
                key={action.name}
                class={pointer?.cell === cell.cell && pointer.wedge === action.wedge ? "lit" : undefined}
              >
                <ActionFigures action={action} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
