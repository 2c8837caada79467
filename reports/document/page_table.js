// One table's tools. Its own row elements are moved about, so links in them keep working, and only
// some are in the document at a time, so that it stays quick.
/* exported TableTools */

const FIRST_ROWS = 100;
const MORE_ROWS = 500;

/** @typedef {{title: string, isDescending: boolean} | null} Order */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** @param {Row} row */
function toggleRow(row) {
    if (row.opened) {
        row.opened.remove();
        row.opened = null;
    } else {
        const items = row.details.flatMap(({kind, title, text}) => [
            make("dt", {}, title),
            make("dd", {className: kind}, kind === "code" ? make("pre", {}, text) : text),
        ]);
        row.opened = make("tr", {className: "opened"},
            make("td", {colSpan: row.texts.length}, make("dl", {}, ...items)));
        row.element.after(row.opened);
    }
    for (const opener of row.element.querySelectorAll(".opener"))
        opener.ariaExpanded = String(Boolean(row.opened));
}

/** @param {Row} row */
function letRowOpen(row) {
    if (row.details.length === 0 || row.element.classList.contains("opens"))
        return;
    row.element.classList.add("opens");
    row.element.cells[0].prepend(
        make("button", {className: "opener", ariaLabel: "Details", ariaExpanded: "false"}));
    row.element.addEventListener("click", ({target}) => {
        const control = target instanceof Element && target.closest("a, button");
        // The end of a drag over some text is a click too.
        if (control ? control.matches(".opener") : String(getSelection()) === "")
            toggleRow(row);
    });
}

/**
 * @param {string} name
 * @param {string} csv
 */
function saveCsv(name, csv) {
    const href = URL.createObjectURL(new Blob([csv], {type: "text/csv"}));
    make("a", {href, download: name}).click();
}

class TableTools {
    /**
     * @param {HTMLTableElement} table
     * @param {HTMLElement} box The element round it.
     * @param {(order: Order) => void} askForOrder
     */
    constructor(table, box, askForOrder) {
        this.table = table;
        this.box = box;
        this.sheet = readSheet(table);
        this.kept = this.sheet.rows;
        this.limit = FIRST_ROWS;
        /** @type {Order} */
        this.order = null;
        this.count = make("span", {});
        this.more = make("button", {onclick: () => this.showMore()}, "Show more");
        this.save = make("button", {
            onclick: () => saveCsv(`${document.title}-${box.id}.csv`, sheetToCsv(this.sheet, this.kept)),
        }, "Save as CSV");
        box.after(make("p", {className: "note"}, this.count, this.more, this.save));
        table.classList.toggle("openable", this.sheet.rows.some((row) => row.details.length > 0));
        this.sheet.titles.forEach((title, column) => {
            const cell = table.rows[0].cells[column];
            const onclick = () => {
                askForOrder(this.nextOrder(title));
                this.scrollBackToTop();
            };
            cell.append(make("button", {onclick}, ...cell.childNodes));
        });
    }

    /**
     * A title sorts up, then down, and then gives the first order back.
     * @param {string} title
     * @returns {Order}
     */
    nextOrder(title) {
        if (!this.order || this.order.title !== title)
            return {title, isDescending: false};
        return this.order.isDescending ? null : {title, isDescending: true};
    }

    /**
     * @param {Filter} filter
     * @param {Order} order
     */
    show(filter, order) {
        const column = order ? this.sheet.titles.indexOf(order.title) : -1;
        const sign = order && order.isDescending ? -1 : 1;
        this.order = order;
        this.limit = FIRST_ROWS;
        this.kept = filterRows(filter, this.sheet);
        if (column >= 0) {
            // Empty cells come last either way.
            const title = this.sheet.titles[column];
            this.kept = this.kept.map((row) => ({row, rank: rankOf(row.texts[column], title)}))
                .sort((a, b) => Number(!a.rank.text) - Number(!b.rank.text) ||
                    sign * compareRanks(a.rank, b.rank))
                .map(({row}) => row);
        }
        for (const cell of this.table.rows[0].cells) {
            if (cell.cellIndex === column)
                cell.setAttribute("aria-sort", sign < 0 ? "descending" : "ascending");
            else
                cell.removeAttribute("aria-sort");
        }
        this.draw();
    }

    // The filter and the titles can be used from far below the rows that they put first.
    scrollBackToTop() {
        if (this.box.getBoundingClientRect().top < 0)
            this.box.scrollIntoView();
    }

    showMore() {
        this.limit += MORE_ROWS;
        this.draw();
    }

    draw() {
        const shown = this.kept.slice(0, this.limit);
        const [kept, all] = [this.kept.length, this.sheet.rows.length];
        shown.forEach(letRowOpen);
        this.table.tBodies[0].replaceChildren(
            ...shown.flatMap((row) => row.opened ? [row.element, row.opened] : [row.element]));
        const rows = `${kept < all ? `${kept} of ` : ""}${all} row${all === 1 ? "" : "s"}`;
        const part = shown.length < kept ? `; these are the first ${shown.length}` : "";
        this.count.textContent = `${rows}${part}.`;
        this.more.hidden = shown.length === kept;
        this.save.hidden = kept === 0;
    }
}
