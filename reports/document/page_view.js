// The view: one filter for the page and an order for each table. It is kept in the address, as in
// #filter=type%3Dtext&table-2.down=change, so that it can be shared and Back works.

class View {
    /** @param {HTMLTableElement[]} tables At least one. */
    constructor(tables) {
        const boxes = tables.map((table) => table.parentElement || table);
        this.tables = tables.map((table, index) => new TableTools(table, boxes[index],
            (order) => this.sort(boxes[index].id, order)));
        this.state = new URLSearchParams();
        this.isTyping = false;
        this.status = make("output", {className: "note"});
        this.input = make("input", {
            type: "search", ariaLabel: "Filter", autocapitalize: "off", spellcheck: false,
            placeholder: "Filter: words, label=value, label>=10",
            oninput: () => this.type(),
            onchange: () => { this.isTyping = false; },
        });
        const caption = boxes[0].previousElementSibling;
        const first = caption && caption.matches("p") ? caption : boxes[0];
        first.before(make("div", {className: "filter"}, this.input, this.status));
        addEventListener("popstate", () => this.followAddress());
        this.followAddress();
    }

    followAddress() {
        // A link to a place in the page leaves the view as it is.
        if (location.hash === "" || location.hash.includes("="))
            this.state = new URLSearchParams(location.hash.slice(1));
        this.input.value = this.state.get("filter") || "";
        this.isTyping = false;
        this.draw();
    }

    /** @param {boolean} isNewStep Whether Back should return to the view before it. */
    writeAddress(isNewStep) {
        const address = new URL(location.href);
        address.hash = String(this.state);
        history[isNewStep ? "pushState" : "replaceState"](null, "", address);
    }

    // What is typed at one go is one step in the history.
    type() {
        if (this.input.value)
            this.state.set("filter", this.input.value);
        else
            this.state.delete("filter");
        this.draw();
        this.writeAddress(!this.isTyping);
        this.isTyping = true;
        (this.tables.find(({kept}) => kept.length > 0) || this.tables[0]).scrollBackToTop();
    }

    /**
     * @param {string} id
     * @param {Order} order
     */
    sort(id, order) {
        this.state.delete(`${id}.up`);
        this.state.delete(`${id}.down`);
        if (order)
            this.state.set(`${id}.${order.isDescending ? "down" : "up"}`, order.title);
        this.isTyping = false;
        this.draw();
        this.writeAddress(true);
    }

    /**
     * @param {string} id
     * @returns {Order}
     */
    orderOf(id) {
        const down = this.state.get(`${id}.down`);
        const title = down || this.state.get(`${id}.up`);
        return title ? {title, isDescending: Boolean(down)} : null;
    }

    draw() {
        const filter = parseFilter(this.input.value);
        for (const table of this.tables)
            table.show(filter, this.orderOf(table.box.id));
        const unknown = filter.conditions.find(({key}) =>
            !this.tables.some(({sheet}) => sheet.keys.includes(key)));
        const kept = this.tables.reduce((sum, table) => sum + table.kept.length, 0);
        const all = this.tables.reduce((sum, {sheet}) => sum + sheet.rows.length, 0);
        if (unknown)
            this.status.value = `No table has "${unknown.key}".`;
        else
            this.status.value = this.input.value ? `${kept} of ${all} rows` : "";
    }
}

document.documentElement.classList.add("loading");
addEventListener("DOMContentLoaded", () => {
    try {
        const tables = [...document.querySelectorAll("table")].filter((one) => one.matches(".long, .short"));
        if (tables.length > 0)
            new View(tables);
    } finally {
        document.documentElement.classList.remove("loading");
    }
});
