// Opens the examples in the menu's order, and does what each note says, typing its numbers as it prints them.
// assets/claims holds the notes to their figures over several seeds; this holds the page to showing them.
import {
  at,
  button,
  compare,
  drawn,
  expect,
  explorer,
  field,
  figure,
  link,
  more,
  pick,
  scenario,
  settled,
  site,
  stroke,
  test,
  type,
  unfold,
} from "./support/page.mjs";

const OPENING_VIEWS = [
  [/^Figure 3.2/, "value"],
  [/^Figure (3.5|4.3)| grid$|undiscounted/, "optimal"],
  [/^Figure 4.1/, "evaluation"],
  [/^Section 4.3/, "iteration"],
  [/^(Example 6.2|Figure 7.2)/, "learned"],
  [/./, "visits"],
];

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function numberIn(text) {
  const [mantissa, power = "⁰"] = text.replace("−", "-").replaceAll(",", "").split(" × 10");
  return Number(
    `${mantissa}e${[...power].map((digit) => (digit === "⁻" ? "-" : SUPERSCRIPTS.indexOf(digit))).join("")}`,
  );
}

function stepsOn(page, printed) {
  const shown = async (locator) => {
    await link(page);
    await expect(page.locator(".card .stale, .ranking.stale, .lagging")).toHaveCount(0);
    await expect(locator).toHaveText(/\d/);
    return numberIn(await locator.textContent());
  };
  const read = (name) => shown(figure(page, name));
  const median = (name) => shown(figure(page, "ranking").getByRole("row", { name }).locator("td").first());
  /** Does something, and gives a figure after it over that figure before. */
  const gain = async (measure, act) => {
    const before = await measure();
    await act();
    return (await measure()) / before;
  };
  const rarest = () => read("pmin");
  const view = (name) => expect(page.locator("p.caption")).toHaveAttribute("data-view", name);
  const playMixing = async () => {
    await more(page, "Mixing");
    await button(page, "Play").click();
    await expect(field(page, "Go to step")).not.toHaveValue("0");
  };
  const clear = async (from, to) => {
    await button(page, "Floor").click();
    await drawn(page);
    await stroke(page, from, to);
  };
  const raisingFirstQ = (name, times) => async () =>
    expect(
      await gain(
        () => median(name),
        () => type(page, "Initial Q", printed(/Initial Q to (\S+),/)),
      ),
    ).toBeGreaterThan(times);
  const leads = (name) => () =>
    expect(figure(page, "ranking").locator("caption")).toHaveText(`${name} comes first.`, { timeout: 120_000 });
  const shows = (value) =>
    expect(page.locator(".overlay .pill").getByText(value, { exact: true }).first()).toBeVisible();
  const picked = async (row, col, value) => {
    await drawn(page);
    await page.mouse.click(...(await at(page, row + 0.5, col + 0.5)));
    await expect(figure(page, "cell")).toContainText(`Worth ${value}`);
  };
  return {
    "Two prizes": async () =>
      expect(await gain(rarest, () => type(page, "Weight of right", printed(/right” at (\S+)\./)))).toBeGreaterThan(
        2.5,
      ),
    "Four rooms": async () => {
      await playMixing();
      expect(await read("mixing")).toBe(Number(printed(/from (\d+) to/)));
      await clear([0, 5], [10, 5]);
      expect(await read("mixing")).toBe(Number(printed(/ to (\d+)\./)));
    },
    "Russell and Norvig's 4×3": async () => {
      await button(page, "Step").click();
      await expect(page.locator(".desk .story")).toContainText("moves Q from 0");
      await type(page, "Reward of a plain step", printed(/step to (\S+):/));
      await more(page, "Optimal");
      await view("optimal");
      expect((await scenario(page)).world.stepReward).toBe(-2);
    },
    "Cliff walking": async () => {
      expect(await gain(rarest, () => type(page, "Weight of down", printed(/down” to (\S+),/)))).toBeGreaterThan(2);
      await button(page, "Undo").click();
      const avoiding = async () => {
        await explorer(page, "Script");
        await pick(page, "Starters", printed(/starter “(.+?)”/));
      };
      expect(await gain(rarest, avoiding)).toBeGreaterThan(1);
    },
    "FrozenLake 4×4": async () => {
      await page.locator(".learner summary", { hasText: "Phased" }).click();
      await type(page, "Samples m of learner 2", printed(/m to (\d+),/));
      await link(page);
      expect((await scenario(page)).learners[1].m).toBe(2);
      await expect(page.locator("[data-chart=regret]")).toBeVisible();
    },
    "FrozenLake 8×8": async () => {
      expect(await gain(rarest, () => explorer(page, printed(/Choose (.+?),/)))).toBeGreaterThan(1);
      expect(await gain(rarest, () => compare(page, "Best fixed policy"))).toBeGreaterThan(1);
    },
    "The Dyna maze": async () => {
      await button(page, "Learned").click();
      await button(page, "Replay").click();
      await view("learned");
      await expect(button(page, "Pause")).toBeVisible();
    },
    RiverSwim: async () => {
      await type(page, "Threshold α", printed(/α to (\S+) to/));
      expect(await read("loss")).toBeGreaterThan(1000);
      await type(page, "Weight of right", printed(/right” to (\S+) to/));
      expect(await read("loss")).toBe(0);
    },
    "Combination lock": async () =>
      expect(await gain(rarest, () => compare(page, "Best fixed policy"))).toBeGreaterThan(10),
    "Two rooms and a narrow door": async () => {
      await playMixing();
      expect(
        await gain(
          () => read("mixing"),
          () => clear([1, 6], [5, 6]),
        ),
      ).toBeLessThan(0.7);
    },
    "A 64×64 maze": async () => {
      await button(page, "Zoom in").click();
      expect(await gain(rarest, () => type(page, "Weight of right", printed(/right” to (\S+),/)))).toBeLessThan(0.01);
    },
    "The lure of the small prize": raisingFirstQ(/^=?\d Q-learning/, 1.25),
    "A ten-armed bandit": async () => {
      const regret = () => median(/Q-learning/);
      expect(await median(/Greedy/)).toBeGreaterThan(2 * (await regret()));
      expect(await gain(regret, () => type(page, "Exploration rate ε", printed(/Try ε = (\S+):/)))).toBeGreaterThan(2);
    },
    "Sarsa on the cliff": async () => {
      await type(page, "Exploration rate ε", printed(/ε to (\S+),/));
      expect(await median(/Q-learning/)).toBeGreaterThan(await median(/Sarsa/));
    },
    "Planning in the Dyna maze": async () => {
      const fewest = () => shown(figure(page, "ranking").locator("tbody tr").last().locator("td").first());
      expect(await gain(fewest, () => type(page, "Planning steps", printed(/just (\d+),/)))).toBeGreaterThan(3);
    },
    "The casino": async () => {
      await type(page, "Exploration rate ε", printed(/ε to (\S+):/));
      expect(await median(/^=?\d Q-learning/)).toBeGreaterThan(await median(/Double/));
    },
    "A race up the river": raisingFirstQ(/Q-learning/, 10),
    SixArms: raisingFirstQ(/Sarsa/, 1.5),
    "The deep sea": async () => {
      await type(page, "Size", printed(/Size to (\d+):/));
      for (const optimist of [/R-max/, /MBIE-EB/]) expect(await median(optimist)).toBeGreaterThan(1);
    },
    "Figure 2.2: ε-greedy on the testbed": leads("ε = 0.1"),
    "Figure 2.3: optimistic initial values": leads("Optimistic, greedy"),
    "Figure 2.4: upper confidence bounds": leads("UCB, c = 2"),
    "Figure 3.2: a random policy's values": () => shows(printed(/only (\S+),/)),
    "Figure 3.5: optimal values": () => picked(0, 1, printed(/worth (\S+)\./)),
    "Figure 4.1: policy evaluation": async () => {
      await button(page, "Sweep").click();
      await expect(page.locator("p.caption")).toContainText("after 1 sweep");
      await type(page, "Go to sweep", "1,000");
      await shows(printed(/and (\S+)\./));
    },
    "Section 4.3: policy iteration": async () => {
      const rounds = printed(/after (\d+) rounds/);
      for (let round = 0; round < rounds; round++) await button(page, "Round").click();
      await expect(page.locator("p.caption")).toContainText(`optimal from round ${rounds}`);
    },
    "Figure 4.3: the gambler's problem": () => expect(page.locator("[data-chart=profile-1] circle")).toHaveCount(195),
    "Example 6.2: TD against Monte Carlo": () =>
      expect(page.locator("[data-chart=regret]")).toHaveAttribute("data-legend", /TD\(0\).*Monte Carlo/),
    "Example 6.5: the windy gridworld": async () => {
      await more(page, "Optimal");
      await picked(3, 0, `-${printed(/takes (\d+) steps/)}`);
    },
    "Example 6.6: cliff walking": leads("Sarsa"),
    "Figure 6.3: step sizes on the cliff": () =>
      expect(page.locator("[data-chart=sweep] .strokes circle")).toHaveCount(18),
    "Figure 6.5: maximisation bias": leads("Double Q-learning"),
    "Figure 7.2: n-step TD": () => expect(page.locator("[data-chart=sweep] .strokes circle")).toHaveCount(7),
    "Figure 8.2: Dyna-Q in a maze": () => expect(page.locator("[data-chart=earned]")).toContainText("episodes"),
    "The book grid": () => shows(printed(/worth 0(\S+),/)),
    "The bridge grid": async () => {
      await type(page, "Slip", printed(/Slip to (\S+),/));
      await picked(1, 1, "1.995"); // the near exit is worth under 0.9
    },
    "The discount grid": async () => {
      await type(page, "Slip", printed(/Slip to (\S+),/));
      await picked(3, 0, (10 * 0.9 ** 5).toFixed(3));
    },
    "The 4×3 world, undiscounted": () => picked(2, 0, printed(/worth (\S+),/)),
  };
}

test("each example opens on its own view, and the page does what its note says", async ({ page }) => {
  test.setTimeout(900_000);
  await page.goto(`${site()}#runs=0&view=policy`);
  await settled(page);
  await unfold(page);
  let note = "";
  const steps = stepsOn(page, (pattern) => note.match(pattern)[1]);
  await button(page, "Examples").click();
  const titles = await page.locator(".menu:popover-open button").allTextContents();
  await page.keyboard.press("Escape");
  expect(titles).toEqual(Object.keys(steps));
  for (const title of titles) {
    await test.step(title, async () => {
      await pick(page, "Examples", title);
      await expect(page.locator(".about b")).toHaveText(title);
      await expect(page.locator("p.caption")).toHaveAttribute(
        "data-view",
        OPENING_VIEWS.find(([titles]) => titles.test(title))[1],
      );
      note = (await page.locator(".about").textContent()).replaceAll("\u00a0", " ");
      await steps[title]();
    });
  }
});
