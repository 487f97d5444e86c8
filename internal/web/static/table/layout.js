// Where a table's cells and labels go: a heat map for two ranges, and otherwise a strip that wraps.
import { shorten } from "../text.js";

/** @import { Axis, Row, Table } from "../types.js" */

/** @typedef {{x: number, y: number, text: string, anchor: string, kind?: "name" | "upright"}} Label */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} columns
 * @property {number} lines
 * @property {{width: number, height: number}} cell
 * @property {number} left of the first column
 * @property {number} top of the first line
 * @property {number} pitch from one line to the next
 * @property {(Row | undefined)[]} grid line by line, from the top
 * @property {Label[]} labels
 */

export const characterWidth = 7.5;
const largestCell = 54;
const labelHeight = 22;

/** @param {Axis} axis @param {number} offset */
const coordinate = (axis, offset) => shorten(String(BigInt(axis.first) + BigInt(offset)), 10);

/** @param {Axis} axis */
const labelWidth = (axis) => coordinate(axis, axis.size - 1).length * characterWidth + 6;

/** The least round number that is no smaller. @param {number} least */
function roundUp(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** The offsets of round coordinates that lie far enough apart. @param {Axis} axis @param {number} apart cells */
function ticks(axis, apart) {
  const step = roundUp(apart);
  const first = (step - Number(BigInt(axis.first) % BigInt(step))) % step;
  return Array.from({ length: Math.ceil((axis.size - first) / step) }, (_, index) => first + index * step);
}

/** @param {Table} table @param {number} room @param {number} tallest @returns {Layout} */
function heatMap({ axes: [across, up], rows }, room, tallest) {
  const [left, top] = [labelWidth(up) + 24, 6];
  const fit = { width: Math.min((room - left - 12) / across.size, largestCell), height: Math.min(tallest / up.size, largestCell) };
  const side = Math.min(fit.width, fit.height);
  const cell = side >= 6 ? { width: Math.floor(side), height: Math.floor(side) } : side * Math.min(across.size, up.size) > 100 ? { width: side, height: side } : fit;
  const [right, bottom] = [left + across.size * cell.width, top + up.size * cell.height];

  const grid = Array(across.size * up.size);
  for (const row of rows) {
    const [x, y] = row.at ?? [];
    grid[(up.size - 1 - y) * across.size + x] = row;
  }
  /** @type {Label[]} */
  const labels = [
    ...ticks(across, labelWidth(across) / cell.width).map((x) => ({ x: left + (x + 0.5) * cell.width, y: bottom + 12, text: coordinate(across, x), anchor: "middle" })),
    ...ticks(up, 16 / cell.height).map((y) => ({ x: left - 6, y: bottom - (y + 0.5) * cell.height, text: coordinate(up, y), anchor: "end" })),
    { x: (left + right) / 2, y: bottom + 34, text: across.name, anchor: "middle", kind: "name" },
    { x: 9, y: (top + bottom) / 2, text: up.name, anchor: "middle", kind: "upright" },
  ];
  return { width: right + 12, height: bottom + 46, columns: across.size, lines: up.size, cell, left, top, pitch: cell.height, grid, labels };
}

/** As many cells a line as keeps them large, in tens where there is room. @param {number} count @param {number} room @param {number} tallest */
function comfortableColumns(count, room, tallest) {
  if (count * 30 <= room) return count;
  const columns = Math.max(room / 44, Math.sqrt((count * room) / tallest));
  return columns > 100 ? roundUp(columns) : Math.max(Math.round(columns / 10), 1) * 10;
}

/** @param {Table} table @param {number} room @param {number} tallest @param {number} perLine or 0 @returns {Layout} */
function strip({ axes, rows }, room, tallest, perLine) {
  const axis = axes.at(0);
  const count = axis?.size ?? rows.length;
  const grid = Array(count);
  rows.forEach((row, index) => (grid[row.at?.[0] ?? index] = row));
  const columns = Math.max(Math.min(perLine || comfortableColumns(count, room, tallest), count), 1);
  const lines = Math.ceil(count / columns);

  /** @param {number} index */
  const name = (index) => (axis ? coordinate(axis, index) : rows[index].position);
  const roomy = Math.min((room - 4) / columns, largestCell);
  const labelsAll = count <= 1000 && roomy >= 24 && [...grid.keys()].every((index) => name(index).length * characterWidth + 2 <= roomy);
  const left = axis && !labelsAll ? labelWidth(axis) + 4 : 2;
  const width = Math.min((room - left - 2) / columns, largestCell);
  const cell = { width: width >= 6 ? Math.floor(width) : width, height: labelsAll ? Math.floor(width) : Math.max(Math.min(Math.floor(width), (2 * tallest) / lines), 1) };
  const [top, pitch] = labelsAll ? [labelHeight, cell.height + labelHeight + 6] : [8, cell.height];

  /** @type {Label[]} */
  const labels = [];
  for (let index = 0; labelsAll && index < count; index++) {
    labels.push({ x: left + ((index % columns) + 0.5) * cell.width, y: top + Math.floor(index / columns) * pitch - 10, text: name(index), anchor: "middle" });
  }
  for (let line = 0; axis && !labelsAll && line < lines; line += roundUp(16 / pitch)) {
    labels.push({ x: left - 6, y: top + (line + 0.5) * pitch, text: name(line * columns), anchor: "end" });
  }
  return { width: left + columns * cell.width + 2, height: top + (lines - 1) * pitch + cell.height + 6, columns, lines, cell, left, top, pitch, grid, labels };
}

/** @param {Table} table @param {number} room across @param {number} tallest @param {number} perLine or 0 to choose */
export function layOut(table, room, tallest, perLine) {
  return table.axes.length === 2 ? heatMap(table, room, tallest) : strip(table, room, tallest, perLine);
}
