// A host's Content-Security-Policy can bar what the page needs. The browser then fails without saying why.

const barred = new Set<string>();

document.addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective, blockedURI }) => {
  if (disposition === "enforce") barred.add(`${blockedURI.replace(/:.*/, "")} ${effectiveDirective}`);
});

const blame = (what: string): string =>
  `This site's Content-Security-Policy bars ${what}. Its owner can find a policy that works under “Hosting” in Mixwell's guide for instructors.`;

const NEEDS: [violation: RegExp, what: string][] = [
  [/^wasm-eval /, "WebAssembly ('wasm-unsafe-eval' in script-src)"],
  [/^blob (worker|child)-src/, "Workers made from blob: addresses (worker-src)"],
  [/^blob script-src/, "scripts made from blob: addresses (script-src)"],
  [/^(data|https?) connect-src/, "the page's own downloads (connect-src)"],
];

/** Why something has just failed, if the policy is the cause. The browser reports that a moment after the failure. */
export async function policyProblem(): Promise<string | undefined> {
  await new Promise((resolve) => setTimeout(resolve, 50));
  const found = NEEDS.filter(([violation]) => [...barred].some((report) => violation.test(report)));
  return found.length > 0 ? blame(found.map(([, what]) => what).join(" and ")) : undefined;
}
