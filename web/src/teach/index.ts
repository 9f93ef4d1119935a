// What only instructors, and readers of a published lesson, need. It is a bundle of its own, which ui/Teaching.tsx loads.
// Keep this folder flat: the bundler takes every import that starts with ../ from the page.
import style from "./teach.css";

document.head.append(Object.assign(document.createElement("style"), { textContent: style }));

export { EmbedDialog } from "./EmbedDialog";
export { FigureDialog } from "./FigureDialog";
export { Opening, Provenance } from "./LinkedLesson";
export { linkOf, openLessonFile } from "./linked";
export { sendPicture } from "./picture";
export { RecordedAnswer } from "./RecordedAnswer";
export { RuleDialog } from "./RuleDialog";
export { SolutionDialog } from "./SolutionDialog";
export { TeachingPage } from "./TeachingPage";
