// Drawings: arrays, grids, trees and graphs, a built-in problem's run, and time against size.
import { button, fill, h, svg, tr } from "./dom.js";

const [RADIUS, SPACING, SHADES] = [15, 52, 6];

/** @param {Figure} drawn */
export function figure(drawn) {
  const picture = drawn.kind === "array" ? bars(drawn.values) : drawn.kind === "grid" ? grid(drawn.rows) : graph(drawn);
  return h("figure", drawn.kind, picture, h("figcaption", {}, drawn.name));
}

/** @type {(width: number, height: number, ...children: Child[]) => SVGElement} */
const canvas = (width, height, ...children) =>
  svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" }, children);

/** @param {string[]} values */
function bars(values) {
  const numbers = values.map(Number);
  const [low, high, tall] = [Math.min(0, ...numbers), Math.max(0, ...numbers), 56];
  const y = (/** @type {number} */ value) => 4 + (tall * (high - value)) / (high - low || 1);
  const width = Math.max(28, 8 * Math.max(...values.map((value) => value.length)) + 8);
  const bar = (/** @type {number} */ value, /** @type {number} */ place) => [
    svg("rect", { x: place * width + 3, y: y(Math.max(value, 0)), width: width - 6, height: Math.abs(y(value) - y(0)) + 1, rx: 2, class: value < 0 ? "below" : "above" }),
    svg("text", { x: (place + 0.5) * width, y: tall + 18 }, values[place]),
  ];
  const axis = svg("line", { x1: 0, x2: values.length * width, y1: y(0), y2: y(0) });
  return canvas(values.length * width, tall + 28, axis, numbers.map(bar));
}

/** @type {(rows: string[][], marked?: [number, number][]) => HTMLElement} */
function grid(rows, marked = []) {
  const kinds = [...new Set(rows.flat())].filter((cell) => !["0", "."].includes(cell)).sort();
  /** @type {(cell: string, row: number, column: number) => HTMLElement} */
  const cell = (text, row, column) => {
    const isMarked = marked.some((place) => place[0] === row && place[1] === column);
    const shade = kinds.includes(text) && kinds.length <= 2 * SHADES ? `shade-${kinds.indexOf(text) % SHADES}` : "";
    return h("td", isMarked ? "marked" : shade, text);
  };
  return h("table", "cells", rows.map((cells, row) => h("tr", {}, cells.map((text, column) => cell(text, row, column)))));
}

/**
 * Each leaf has a column, and each parent stands over its children. The first vertex is the root.
 * @type {(count: number, edges: [number, number, unknown][]) => number[][]}
 */
function treeLayout(count, edges) {
  const places = Array.from({ length: count }, () => [0, 0]);
  let leaves = 0;
  /** @type {(vertex: number, parent: number, depth: number) => number} */
  const place = (vertex, parent, depth) => {
    const neighbours = edges.flatMap(([from, to]) => (from === vertex ? [to] : to === vertex ? [from] : []));
    const columns = neighbours.filter((it) => it !== parent).map((child) => place(child, vertex, depth + 1));
    const column = columns.length > 0 ? (columns[0] + columns[columns.length - 1]) / 2 : leaves++;
    places[vertex] = [(column + 0.5) * SPACING, (depth + 0.5) * SPACING];
    return column;
  };
  place(0, -1, 0);
  return places;
}

/** @param {number} count */
function circleLayout(count) {
  const radius = Math.max(SPACING * 0.8, (count * SPACING) / 5);
  const along = (/** @type {number} */ share) => radius * (1 + share) + SPACING * 0.7;
  const angles = Array.from({ length: count }, (_, vertex) => (2 * Math.PI * vertex) / count);
  return angles.map((angle) => [along(-Math.cos(angle)), along(-Math.sin(angle))]);
}

/** @param {Extract<Figure, { kind: "graph" }>} drawn */
function graph({ labels, edges, is_a_tree }) {
  const places = is_a_tree ? treeLayout(labels.length, edges) : circleLayout(labels.length);
  /** @type {(edge: [number, number, string | null], place: number) => Child} */
  const edge = ([from, to, weight], place) => {
    const [[x1, y1], [x2, y2]] = [places[Math.min(from, to)], places[Math.max(from, to)]];
    // Edges between the same two vertices bend apart, and a loop rises above its vertex.
    const twins = edges.slice(0, place).filter(([a, b]) => Math.min(a, b) === Math.min(from, to) && a + b === from + to).length;
    const bend = (Math.ceil(twins / 2) * (twins % 2 ? 36 : -36)) / (Math.hypot(x2 - x1, y2 - y1) || 1);
    const [dx, dy] = from === to ? [0, -52] : [(y2 - y1) * bend, (x1 - x2) * bend];
    const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
    const curve = from === to ? `C${x - 28} ${y - 42} ${x + 28} ${y - 42}` : `Q${x + dx} ${y + dy}`;
    // An empty label holds the place of a child that a binary tree lacks.
    const line = labels[from] && labels[to] && svg("path", { d: `M${x1} ${y1} ${curve} ${x2} ${y2}` });
    return [line, weight && svg("text", { x: x + dx / 2, y: y + dy / 2, class: "weight" }, weight)];
  };
  const vertex = (/** @type {number[]} */ [x, y], /** @type {number} */ place) =>
    labels[place] && [svg("circle", { cx: x, cy: y, r: RADIUS }), svg("text", { x, y }, labels[place])];
  const [width, height] = [0, 1].map((axis) => Math.max(...places.map((it) => it[axis])) + SPACING / 2);
  return canvas(width, height, edges.map(edge), places.map(vertex));
}

/** @param {Frame[]} frames */
export function stepper(frames) {
  const stage = h("div", { className: "stage", ariaLive: "polite" });
  const slider = h("input", { type: "range", min: "0", max: String(frames.length - 1), value: "0", ariaLabel: tr("Step") });
  const show = (step = 0) => {
    slider.valueAsNumber += step;
    const { board, marked, caption } = frames[slider.valueAsNumber];
    fill(stage, grid(board, marked), h("p", {}, h("strong", {}, `${slider.valueAsNumber + 1}/${frames.length} `), caption));
  };
  slider.oninput = () => show();
  show();
  const controls = h("div", "row", button(tr("Back"), () => show(-1), "small"), slider, button(tr("Next"), () => show(1), "small next"));
  return h("div", "stepper", h("h3", {}, tr("The right run:")), controls, stage);
}

/**
 * Both axes are logarithmic, so a power of the size is a straight line.
 * @param {Growth} growth
 */
export function growthPlot({ measure, timings, failing_size, time_limit }) {
  const [width, height, left, bottom, top] = [420, 200, 52, 24, 22];
  const points = timings.filter(([, seconds]) => seconds >= 0.001);
  /** @type {(values: number[], from: number, to: number) => (value: number) => number} */
  const scale = (values, from, to) => {
    const [low, high] = [Math.log(Math.min(...values)), Math.log(Math.max(...values))];
    return (value) => from + ((to - from) * (Math.log(value) - low)) / (high - low || 1);
  };
  const x = scale([...points.map(([size]) => size), failing_size], left + 12, width - 36);
  const y = scale([0.001, time_limit, ...points.map(([, seconds]) => seconds)], height - bottom, top);
  const level = (/** @type {number} */ seconds) => [
    svg("line", { x1: left, x2: width, y1: y(seconds), y2: y(seconds), class: seconds === time_limit ? "limit" : "" }),
    svg("text", { x: left / 2, y: y(seconds) }, seconds < 1 ? `${seconds * 1000} ms` : `${seconds} s`),
  ];
  const size = (/** @type {number} */ value) => svg("text", { x: x(value), y: height - 8 }, value.toLocaleString("en"));
  const plot = canvas(
    width,
    height,
    [...[0.001, 0.01, 0.1, 1].filter((seconds) => 2 * seconds < time_limit), time_limit].map(level),
    svg("polyline", { points: points.map(([size, seconds]) => `${x(size)},${y(seconds)}`).join(" ") }),
    points.map(([size, seconds]) => svg("circle", { cx: x(size), cy: y(seconds), r: 3.5 })),
    svg("circle", { cx: x(failing_size), cy: y(time_limit), r: 5, class: "below" }),
    [...points.slice(0, 1).map(([first]) => first), failing_size].map(size),
  );
  return h("figure", "plot", plot, h("figcaption", {}, tr("Time against {measure}. The red line is the limit.", { measure })));
}
