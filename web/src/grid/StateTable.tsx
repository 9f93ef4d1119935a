// The picture as a table, a page of states at a time.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ActionFigures, ActionHeadings } from "../cards/CellFigures";
import { sourceOf } from "../engine/source";
import { count } from "../ui/format";
import { useAnswer, usePage, useShown } from "../ui/hooks";
import { Scroller } from "../ui/Panel";

const PAGE = 40;

export function StateTable(): JSX.Element {
  const page = usePage();
  const { solo, analysis } = useShown();
  const [wanted, setFrom] = useState(0);
  const from = wanted < analysis.states ? wanted : 0;
  const inputs = [page.frames.drawn.value, solo, from];
  const { value: cells = [], stale } = useAnswer(inputs, page.awake.value, async (signal) => {
    const params = { source: sourceOf(solo), view: page.view.peek(), from, count: PAGE };
    return (await page.engine.call("rows", params, { signal })).value;
  });
  return (
    <div class="state-table">
      <Scroller name="Table of states">
        <table class={stale ? "stale" : undefined}>
          <thead>
            <tr>
              <th scope="col">state</th>
              <ActionHeadings withAgentQ={cells[0]?.actions?.[0]?.agentQ !== undefined} />
            </tr>
          </thead>
          {cells.map(({ title, remark, actions = [] }) => (
            <tbody key={title}>
              {actions.map((action, i) => (
                <tr key={action.name}>
                  {i === 0 && (
                    <th scope="rowgroup" rowSpan={actions.length}>
                      <b>{title}</b>
                      <br />
                      {remark}
                    </th>
                  )}
                  <ActionFigures action={action} />
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </Scroller>
      {analysis.states > PAGE && (
        <div class="row">
          <button type="button" disabled={from === 0} onClick={() => setFrom(from - PAGE)}>
            Previous
          </button>
          <button type="button" disabled={from + PAGE >= analysis.states} onClick={() => setFrom(from + PAGE)}>
            Next
          </button>
          States {count(from + 1)} to {count(Math.min(from + PAGE, analysis.states))} of {count(analysis.states)}
        </div>
      )}
    </div>
  );
}
