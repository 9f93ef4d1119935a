import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Go } from "../pages/Header";
import { Unknown } from "../pages/LoadingLessons";
import { MarkPage } from "./MarkPage";
import { WritePage } from "./WritePage";

const PAGES = [
  { name: "write", title: "Write a lesson", Page: WritePage },
  { name: "mark", title: "Mark a class", Page: MarkPage },
];

export function TeachingPage({ name }: { name?: string }): JSX.Element {
  const shown = PAGES.find((page) => page.name === name);
  useEffect(() => {
    if (shown) document.title = `${shown.title} · Mixwell`;
  });
  if (!shown) return <Unknown what="page for instructors" name={name} />;
  const tabs = (
    <nav class="teaching-tabs" aria-label="For instructors">
      {PAGES.map((page) => (
        <Go key={page.name} to={`#teach=${page.name}`} current={page === shown}>
          {page.title}
        </Go>
      ))}
    </nav>
  );
  return <shown.Page tabs={tabs} />;
}
