// Carries an edit that was made to an earlier scenario over to the present one.
import type { Scenario } from "protocol";
import { equal } from "./equal";

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => typeof value === "object" && !!value && !Array.isArray(value);

/** Explorers of different kinds, or a map and a table, have no fields in common. */
const sortOf = (fields: Fields): unknown[] => [fields.kind, fields.family, fields.map !== undefined];

function merged(base: unknown, edited: unknown, present: unknown): unknown {
  if (equal(base, edited)) return present;
  const all = [base, edited, present];
  if (!all.every(isFields) || all.some((fields) => !equal(sortOf(fields), sortOf(base as Fields)))) return edited;
  const keys = new Set(all.flatMap(Object.keys));
  const entries = [...keys].map((key) => [key, merged(all[0]?.[key], all[1]?.[key], all[2]?.[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The present scenario, with each setting that the edit changed. */
export const withEdit = (base: Scenario, edited: Scenario, present: Scenario): Scenario =>
  merged(base, edited, present) as Scenario;
