// What a table holds: its cells, the details that html_table.c wrote beside it, and both as CSV.
/* exported readSheet, valueIn, sheetToCsv */

/**
 * @typedef {{kind: string, title: string, text: string}} Detail
 *
 * @typedef {object} Row
 * @property {HTMLTableRowElement} element
 * @property {string[]} texts
 * @property {Map<string, string>} labels
 * @property {Detail[]} details Those that are shown when it is opened.
 * @property {HTMLTableRowElement | null} opened
 *
 * @typedef {object} Sheet
 * @property {string[]} titles No two are the same.
 * @property {string[]} keys The titles, and before them the labels that have no column.
 * @property {boolean} hasLabels
 * @property {Row[]} rows
 */

/**
 * @param {HTMLTableRowElement} row
 * @returns {string[]}
 */
function textsOf(row) {
    return Array.from(row.children, (cell) => (cell.textContent || "").trim());
}

/**
 * @param {HTMLTableElement} table
 * @returns {Detail[][]} For each row.
 */
function readDetails(table) {
    const script = table.nextElementSibling;
    if (!script)
        return [];
    /** @type {{texts: string[], shared: number[], rows: number[][]}} */
    const {texts, shared, rows} = JSON.parse(script.textContent || "");
    /** @type {(places: number[]) => Detail[]} */
    const unpack = (places) => Array.from({length: places.length / 3}, (_, index) => {
        const [kind, title, text] = places.slice(3 * index, 3 * index + 3).map((at) => texts[at]);
        return {kind, title, text};
    });
    const ofAll = unpack(shared);
    return rows.map((places) => unpack(places).concat(ofAll));
}

/**
 * @param {HTMLTableElement} table
 * @returns {Sheet}
 */
function readSheet(table) {
    const titles = textsOf(table.rows[0]).map((title, column, all) =>
        all.indexOf(title) < column ? `${title} (${column + 1})` : title);
    const details = readDetails(table);
    /** @type {Set<string>} */
    const labelKeys = new Set();
    const rows = Array.from(table.tBodies[0].rows, (element, index) => {
        /** @type {Row} */
        const row = {element, texts: textsOf(element), labels: new Map(), details: [], opened: null};
        for (const detail of details[index] || []) {
            if (detail.kind !== "label") {
                row.details.push(detail);
                continue;
            }
            row.labels.set(detail.title, detail.text);
            labelKeys.add(detail.title);
        }
        return row;
    });
    const keys = [...labelKeys].filter((key) => !titles.includes(key)).concat(titles);
    return {titles, keys, hasLabels: labelKeys.size > 0, rows};
}

/**
 * A label is more exact than its cell, which may have a footnote's mark or a variant's title.
 * @param {Sheet} sheet
 * @param {Row} row
 * @param {string} key
 * @returns {string} Empty if the row has no such thing.
 */
function valueIn(sheet, row, key) {
    return row.labels.get(key) || row.texts[sheet.titles.indexOf(key)] || "";
}

/**
 * Text that a spreadsheet would take for a formula gets an apostrophe, as in the program's own CSV.
 * @param {string} text
 * @returns {string}
 */
function csvField(text) {
    const isFormula = /^'*[=+\-@\t\r]/.test(text) && !/^[-+][\d.]+%?$/.test(text);
    const field = isFormula ? `'${text}` : text;
    return /[,;"\n\r\t]/.test(field) ? `"${field.replace(/"/g, '""')}"` : field;
}

/**
 * @param {Sheet} sheet
 * @param {Row[]} rows
 * @returns {string}
 */
function sheetToCsv(sheet, rows) {
    const lines = rows.map((row) => sheet.keys.map((key) => valueIn(sheet, row, key)));
    return [sheet.keys, ...lines].map((fields) => `${fields.map(csvField).join(",")}\n`).join("");
}
