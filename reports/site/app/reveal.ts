/** The controls that stick to the bottom of the window, and a little room. */
const MARGIN = 110;

/** Scrolls to what is marked: first in each box, and then the page, by as little as shows each column's first mark. */
export function reveal(root: Element): void {
  for (const box of root.querySelectorAll(".record > .scroll, .window > .scroll:has(.screen)")) {
    const mark = box.querySelector(".shows, .near");
    if (!mark) continue;
    box.scrollTop += mark.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 3;
    const cols = Number(box.querySelector<HTMLElement>(".screen")?.style.getPropertyValue("--cols"));
    const start = (Math.max(0, mark.textContent.search(/\S/)) / cols) * box.scrollWidth;
    if (start > box.clientWidth / 2) box.scrollLeft = start - 16;
  }
  const columns = [...root.querySelectorAll(".even > div")];
  const tops = (columns.length > 0 ? columns : [root]).flatMap(
    (column) => column.querySelector(".shows")?.getBoundingClientRect().top ?? [],
  );
  if (tops.length === 0) return;
  const [first, last] = [Math.min(...tops), Math.max(...tops)];
  scrollBy(0, Math.min(first - MARGIN, Math.max(0, last + MARGIN - innerHeight)));
}
