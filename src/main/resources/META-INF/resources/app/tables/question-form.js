import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { queryString } from "../router.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import {
  AggregateFields,
  FilterFields,
  filterOn,
  GroupFields,
  isComparable,
  SortFields,
} from "./clauses.js";
import { ALL_ROWS, isSummary, nameOf, parametersOf } from "./question.js";

/** @import { Column } from './clauses.js' */
/** @import { Question } from './question.js' */
/** @typedef {keyof Question} Part */

const COUNT_ROWS = { how: "count", column: "" };
const PARTS = {
  filters: { noun: "Filter", lead: "Only where", Fields: FilterFields },
  groups: { noun: "Group", lead: "Group by", Fields: GroupFields },
  aggregates: { noun: "Calculation", lead: "Calculate", Fields: AggregateFields },
  sorts: { noun: "Sort", lead: "Sort by", Fields: SortFields },
};

/**
 * Builds a question a line at a time. Nothing is asked until it is applied, since on a large table
 * each question costs a scan.
 *
 * @param {{columns: Column[], question: Question, parts: Part[], onApply: (question: Question) => void}} props
 */
export function QuestionForm({ columns, question, parts, onApply }) {
  const [draft, setDraft] = useState(question);
  const applied = queryString(parametersOf(question));
  useLayoutEffect(() => setDraft(question), [applied]);

  // Lines come and go, and the focus must not be lost with them.
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const focusNext = useRef("");
  useLayoutEffect(() => {
    const found = focusNext.current && form.current?.querySelector(focusNext.current);
    if (found instanceof HTMLElement) found.focus();
    focusNext.current = "";
  });

  /** @param {Partial<Question>} changes */
  function change(changes) {
    const next = { ...draft, ...changes };
    const names = sortable(next, columns).map(({ name }) => name);
    setDraft({ ...next, sorts: next.sorts.filter(({ column }) => names.includes(column)) });
  }
  /** @param {Part} part */
  function add(part) {
    focusNext.current = `[data-line="${part}-${draft[part].length}"] select`;
    const counted = part === "groups" && !isSummary(draft) && { aggregates: [COUNT_ROWS] };
    change({ [part]: [...draft[part], firstClause(part, draft, columns)], ...counted });
  }
  /** @param {Question} wanted */
  function apply(wanted) {
    setDraft(wanted);
    onApply(wanted);
  }
  function clear() {
    focusNext.current = "button[name]";
    apply(ALL_ROWS);
  }

  /** @type {(part: Part, clause: unknown, i: number) => unknown} */
  function line(part, clause, i) {
    const { noun, lead, Fields } = PARTS[part];
    const all = /** @type {unknown[]} */ (draft[part]);
    function remove() {
      focusNext.current = `button[name="${part}"]`;
      change({ [part]: all.toSpliced(i, 1) });
    }
    return html`
      <div role="group" key="${part}-${i}" data-line="${part}-${i}" class="clause" aria-label="${noun} ${i + 1}">
        <span>${i === 0 ? lead : "and"}</span>
        <div class="row">
          <${Fields}
            clause=${clause}
            columns=${part === "sorts" ? sortable(draft, columns) : columns}
            onChange=${(/** @type {unknown} */ changed) => change({ [part]: all.with(i, changed) })}
          />
        </div>
        <button type="button" class="quiet small" aria-label="Remove" onClick=${remove}>
          <${Icon} name="close" />
        </button>
      </div>
    `;
  }
  /** @param {Part} part */
  const adder = (part) => html`
    <button
      type="button"
      class="small"
      name=${part}
      aria-label="Add a ${PARTS[part].noun.toLowerCase()}"
      disabled=${firstClause(part, draft, columns) === undefined}
      onClick=${() => add(part)}
    >
      <${Icon} name="plus" />${PARTS[part].noun}
    </button>
  `;

  const drafted = queryString(parametersOf(draft));
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    apply({ ...draft, filters: draft.filters.map(withoutBlankLines) });
  }
  return html`
    <form ref=${form} class="question" aria-label="Choose the rows" onSubmit=${submit}>
      <div class="clauses">
        ${parts.flatMap((part) => draft[part].map((clause, i) => line(part, clause, i)))}
      </div>
      <div class="card-head">
        <div class="row">${parts.map(adder)}</div>
        ${
          (applied || drafted) &&
          html`
            <div class="row">
              <small role="status">${drafted !== applied && "Not applied yet"}</small>
              <button type="button" class="quiet small" onClick=${clear}>Clear</button>
              <button class="primary small">Apply</button>
            </div>
          `
        }
      </div>
    </form>
  `;
}

/**
 * The columns of the result that can put it in order.
 *
 * @param {Question} question
 * @param {Column[]} columns
 */
function sortable(question, columns) {
  if (!isSummary(question)) return columns.filter(isComparable);
  const names = new Set([...question.groups, ...question.aggregates.map(nameOf)]);
  return [...names].map((name) => ({ name, type: "any" }));
}

/**
 * What a new line starts as, if there is a column left for it.
 *
 * @param {Part} part
 * @param {Question} question
 * @param {Column[]} columns
 */
function firstClause(part, question, columns) {
  if (part === "filters") return columns[0] && filterOn(columns[0]);
  if (part === "aggregates") return COUNT_ROWS;
  if (part === "groups") {
    const free = columns.filter(
      (each) => isComparable(each) && !question.groups.includes(each.name),
    );
    return (free.find(({ type }) => type === "string") ?? free[0])?.name;
  }
  const sorted = question.sorts.map(({ column }) => column);
  const column = sortable(question, columns).find(({ name }) => !sorted.includes(name));
  return column && { direction: "asc", column: column.name };
}

/** @param {import('./question.js').Filter} filter */
function withoutBlankLines(filter) {
  const values = filter.values.filter(Boolean);
  return values.length > 0 ? { ...filter, values } : filter;
}
