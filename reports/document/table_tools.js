// Sorts and filters each long table. Only a page of rows is in the document, so that it stays quick.
"use strict";
const PAGE = 200;
const collator = new Intl.Collator("en", {numeric: true});
const UNITS = {kB: 2 ** 10, MB: 2 ** 20, GB: 2 ** 30, TB: 2 ** 40};

function amount(text) {
    const match = /^([-+]?\d+\.?\d*)(x|%|[kMGT]B| \.\..*)?$/.exec(text);
    if (!match) return NaN;
    return match[2] === "x" ? 100 * (match[1] - 1) : match[1] * (UNITS[match[2]] || 1);
}

for (const table of document.querySelectorAll("table.long")) {
    const body = table.tBodies[0];
    const titles = [...table.tHead.rows[0].cells];
    const names = titles.map((title) => title.textContent.toLowerCase());
    const rows = [...body.rows].map((element) => {
        const texts = [...element.cells].map((cell) => cell.textContent);
        return {element, texts, words: texts.map((text) => text.toLowerCase())};
    });
    const filter = Object.assign(document.createElement("input"),
        {type: "search", ariaLabel: "Filter", placeholder: "Filter: words, or column=value"});
    const count = document.createElement("p");
    const more = Object.assign(document.createElement("button"), {textContent: "Show more"});
    table.parentNode.before(filter);
    table.parentNode.after(count, more);
    count.className = "note";
    let shown = PAGE;

    const matcher = (word) => {
        const column = names.findIndex((name) => word.startsWith(name + "="));
        if (column < 0) return (row) => row.words.some((text) => text.includes(word));
        const value = word.slice(names[column].length + 1);
        return (row) => row.words[column] === value || row.words[column].startsWith(value + " (");
    };
    const draw = () => {
        const tests = filter.value.toLowerCase().split(/\s+/).filter(Boolean).map(matcher);
        const kept = rows.filter((row) => tests.every((test) => test(row)));
        body.replaceChildren(...kept.slice(0, shown).map((row) => row.element));
        count.textContent = `${Math.min(shown, kept.length)} shown of ${kept.length} that match, of ${rows.length} rows.`;
        more.hidden = kept.length <= shown;
    };
    filter.oninput = () => { shown = PAGE; draw(); };
    more.onclick = () => { shown += 5 * PAGE; draw(); };
    titles.forEach((title, column) => {
        title.tabIndex = 0;
        title.onkeydown = (event) => event.key === "Enter" && title.click();
        title.onclick = () => {
            const sign = title.ariaSort === "ascending" ? -1 : 1;
            titles.forEach((other) => other.removeAttribute("aria-sort"));
            title.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
            rows.forEach((row) => { row.amount = amount(row.texts[column]); });
            rows.sort((a, b) => isNaN(a.amount) - isNaN(b.amount) ||
                sign * (a.amount - b.amount || collator.compare(a.texts[column], b.texts[column])));
            draw();
        };
    });
    draw();
    table.classList.add("paged");
}
