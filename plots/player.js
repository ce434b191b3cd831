// Plays the frames that bench/tools/show/player_data.c wrote into the page.

/**
 * @typedef {{fill: string, ink: string, name: string | null}} Paint
 * @typedef {{name: string | null, shades: Paint[], ticks: string[]}} Scale
 * @typedef {{left: number, top: number, columns: number, rows: number}} View Counted in tiles.
 * @typedef {object} Frame
 * @property {number} step
 * @property {string} heading
 * @property {number} caption An index into the strings.
 * @property {number[]} layers Likewise: the tiles' grounds, discs, sizes, marks, texts and moves.
 * @property {View} view The part of the board that has tiles.
 * @property {string[]} ticks Of the ground's scale.
 * @property {number} block The side of the blocks that get borders, or 0.
 * @property {number} turns Quarter turns clockwise, of the tiles that moved.
 * @typedef {{columns: number, rows: number, numbered: boolean, ground: Scale,
 *   disc: Scale, bare: Paint, border: string, marks: Paint[], radii: number[],
 *   sizeName: string | null, lineNames: (string | null)[], frames: Frame[],
 *   strings: string[]}} Data
 * @typedef {{x: number, y: number, ground: Paint, disc?: Paint, radius: number, mark?: Paint,
 *   lines: string[], move?: number[]}} Tile
 * @typedef {object} Camera
 * @property {number} side Of a tile, in pixels.
 * @property {number} middle The column in the middle of the canvas.
 * @property {number} floor The row at its lower edge.
 */

const FIRST_CODE = "]".charCodeAt(0);
const MARK_ANSWER = 3; // it colours the whole tile; the other marks are a rim
const SMALLEST_NUMBER = 8; // in pixels, as are the sizes below
const LARGEST_TILE = 120;
const ENLARGED_TILE = 84;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @type {Data} */
const data = JSON.parse(element("data").textContent ?? "");
const last = data.frames.length - 1;
const canvas = /** @type {HTMLCanvasElement} */ (element("board"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

let position = 0;
let enlarged = false;
let room = { width: 1, height: 1 }; // that the board may take, unless it is enlarged
let side = 1; // of a tile
let origin = { x: 0, y: 0 }; // of the whole board, on the canvas
let sharpness = 1; // the canvas's pixels to one of the page's
let timer = 0; // not 0 while it plays
let animation = 0;
/** @type {Tile[]} */
let tiles = [];
/** @type {{x: number, y: number} | undefined} */
let pointed;

/** @param {Frame} frame @returns {Tile[]} */
function tilesOf(frame) {
  const [grounds, discs, sizes, marks, texts, moves] = frame.layers.map((i) => data.strings[i]);
  const [lines, offsets] = [texts.split("\n"), moves.split(";")];
  const paints = [undefined, data.bare, ...data.ground.shades];
  return Array.from(grounds).flatMap((_, i) => {
    const code = (/** @type {string} */ layer) => layer.charCodeAt(i) - FIRST_CODE;
    const ground = code(marks) === MARK_ANSWER ? data.marks.at(-1) : paints[code(grounds)];
    return ground === undefined ? [] : {
      x: i % data.columns,
      y: Math.floor(i / data.columns),
      ground,
      disc: data.disc.shades[code(discs) - 1],
      radius: data.radii[code(sizes)],
      mark: data.marks[code(marks) - 1],
      lines: lines[i]?.split("\t") ?? [],
      move: offsets[i] ? offsets[i].split(",").map(Number) : undefined,
    };
  });
}

/** The size of the tiles' numbers, so that the longest fits; 0 if that would be unreadable. */
function numberSize() {
  const longest = tiles.reduce((most, tile) => Math.max(most, tile.lines[1]?.length ?? 0), 2);
  const size = Math.min(0.2 * side + 5, (side - 3) / (0.62 * longest));
  return data.numbered && size >= SMALLEST_NUMBER ? size : 0;
}

/**
 * Leaves out whole words until the text fits a tile.
 * @param {string} text @param {number} y @param {number} size @param {Paint} paint
 */
function drawLine(text, y, size, paint) {
  pen.font = `${size}px system-ui, sans-serif`;
  const words = text.split(" ");
  while (words.length > 0 && pen.measureText(text).width > side - Math.max(2, side / 8 - 2)) {
    words.pop();
    text = `${words.join(" ")}…`;
  }
  pen.fillStyle = paint.ink;
  pen.fillText(text, 0, y);
}

/**
 * Draws around the origin. The tile is turned by `angle`, and its numbers stay upright.
 * @param {Tile} tile @param {number} angle @param {number} size Of its number.
 */
function drawTile(tile, angle, size) {
  const roomy = side >= 12;
  const width = roomy ? side - Math.ceil(side / 40) : side;
  const threeLines = size > 0 && side >= 4.5 * SMALLEST_NUMBER;
  pen.rotate(angle);
  pen.fillStyle = (tile.mark ?? tile.ground).fill;
  pen.beginPath();
  pen.roundRect(-side / 2, -side / 2, width, width, roomy ? side / 12 : 0);
  pen.fill();
  if (tile.mark && roomy) {
    const inset = side >= 24 ? 3 : 2;
    pen.fillStyle = tile.ground.fill;
    pen.fillRect(inset - side / 2, inset - side / 2, width - 2 * inset, width - 2 * inset);
  }
  pen.rotate(-angle);
  if (tile.disc) {
    pen.fillStyle = tile.disc.fill;
    pen.beginPath();
    pen.arc(0, 0, width * (threeLines ? 0.12 + tile.radius / 3 : tile.radius), 0, 2 * Math.PI);
    pen.fill();
  }
  if (size > 0) {
    drawLine(tile.lines[1], 0, size, tile.disc ?? tile.ground);
  }
  if (threeLines) {
    const small = Math.max(0.125 * side, SMALLEST_NUMBER + 1);
    drawLine(tile.lines[0], -0.35 * side, small, tile.ground);
    drawLine(tile.lines[2], 0.35 * side, small, tile.ground);
  }
}

/**
 * Puts the origin where a tile is while the share `left` of its move is still to come. Tiles that
 * turn together all go round the one point that their turn leaves in place.
 * @param {Tile} tile @param {Frame} frame @param {number} left @returns {number} Its angle.
 */
function placeTile(tile, frame, left) {
  const [right, down] = tile.move ?? [0, 0];
  let [x, y] = [tile.x - left * right, tile.y - left * down];
  const turn = tile.move ? (frame.turns * Math.PI) / 2 : 0;
  const [cos, sin] = [Math.cos(-left * turn), Math.sin(-left * turn)];
  // Blocks shrink as they turn, so that their corners stay within their borders.
  const scale = frame.block > 0 ? 1 / (Math.abs(cos) + Math.abs(sin)) : 1;
  if (turn > 0) {
    const cot = 1 / Math.tan(turn / 2);
    const [armX, armY] = [(right + cot * down) / 2, (down - cot * right) / 2];
    x = tile.x - armX + scale * (cos * armX - sin * armY);
    y = Math.max(tile.y - armY + scale * (sin * armX + cos * armY), 0);
  }
  pen.translate((x + 0.5) * side, (y + 0.5) * side);
  pen.scale(scale, scale);
  return -left * turn;
}

/** An enlarged board is drawn whole, and scrolls. @param {Frame} frame @returns {View} */
function viewOf(frame) {
  return enlarged ? { left: 0, top: 0, columns: data.columns, rows: data.rows } : frame.view;
}

/** @param {View} view */
function fittingSide(view) {
  return Math.min(room.width / view.columns, room.height / view.rows, LARGEST_TILE);
}

/** @param {Frame} frame @returns {Camera} */
function cameraOf(frame) {
  const view = viewOf(frame);
  const wanted = Math.max(fittingSide(view), enlarged ? ENLARGED_TILE : 0);
  // A whole number of the canvas's pixels leaves no seams between tiles.
  const side = Math.max(Math.floor(wanted * sharpness), 1) / sharpness;
  return { side, middle: view.left + view.columns / 2, floor: view.top + view.rows };
}

/**
 * Sets `side` and `origin` on the way between two cameras. The number of tiles in sight changes
 * evenly, as their places do, so that none leaves the canvas.
 * @param {Camera} from @param {Camera} to @param {number} left The share that is still to come.
 */
function aim(from, to, left) {
  const mix = (/** @type {number} */ start, /** @type {number} */ end) => end + left * (start - end);
  side = to.side / mix(to.side / from.side, 1);
  const pixels = side * sharpness;
  origin = {
    x: Math.round(canvas.width / 2 - mix(from.middle, to.middle) * pixels) / sharpness,
    y: Math.round(canvas.height - mix(from.floor, to.floor) * pixels) / sharpness,
  };
}

/** @param {number} left The share of the frame's moves that is still to come. */
function draw(left) {
  const frame = data.frames[position];
  const size = numberSize();
  pen.reset();
  pen.scale(sharpness, sharpness);
  pen.translate(origin.x, origin.y);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  // Those that move come last, and so pass in front of the others.
  for (const tile of [...tiles.filter((t) => !t.move), ...tiles.filter((t) => t.move)]) {
    pen.save();
    drawTile(tile, placeTile(tile, frame, left), size);
    pen.restore();
  }
  const block = frame.block * side;
  const thickness = block >= 24 ? 3 : 1;
  pen.fillStyle = data.border;
  for (let cell = 0; block > 0 && cell <= Math.max(data.columns, data.rows); cell += frame.block) {
    const at = Math.max(cell * side - thickness, 0);
    pen.fillRect(at, 0, thickness, data.rows * side);
    pen.fillRect(0, at, data.columns * side, thickness);
  }
}

/** @param {string} className @param {string} background @param {(Node | string)[]} children */
function box(className, background, ...children) {
  const made = document.createElement("div");
  made.className = className;
  made.style.background = background;
  made.append(...children);
  return made;
}

/** @param {Frame} frame */
function writeLegend(frame) {
  const scales = [{ ...data.ground, ticks: frame.ticks }, data.disc].filter((scale) => scale.name);
  const marks = data.marks.filter((mark) => tiles.some((tile) => tile.mark === mark));
  const disc = { fill: data.disc.shades[data.disc.shades.length / 2].fill, name: data.sizeName };
  element("legend").replaceChildren(
    ...scales.map(({ name, shades, ticks }) =>
      box("scale", "", name ?? "",
        box("ramp", `linear-gradient(to right, ${shades.map((shade) => shade.fill)})`),
        box("ticks", "", ...ticks.map((tick) => box("", "", tick))))),
    ...[disc, data.bare, ...marks].filter((paint) => paint.name).map((paint) =>
      box("", "", box(paint === disc ? "sample disc" : "sample", paint.fill), paint.name ?? "")),
  );
}

function writePointed() {
  const tile = tiles.find(({ x, y }) => x === pointed?.x && y === pointed?.y);
  const facts = tile?.lines.flatMap((line, i) => (line ? `${data.lineNames[i]} ${line}` : []));
  const { top, left } = data.frames[position].view;
  element("pointed").textContent = tile
    ? `Row ${tile.y - top + 1}, column ${tile.x - left + 1}: ${facts?.join("; ")}.`
    : "Tap or point at a tile to read its numbers.";
}

/**
 * An enlarged board follows its tiles when they move, and may have been scrolled to a part without.
 * @param {boolean} hasMoved
 */
function keepInView(hasMoved) {
  const view = element("view");
  const seen = tiles.some(({ x, y }) =>
    x * side >= view.scrollLeft && (x + 1) * side <= view.scrollLeft + view.clientWidth &&
    y * side >= view.scrollTop && (y + 1) * side <= view.scrollTop + view.clientHeight);
  if (hasMoved || !seen) {
    const { left, top } = data.frames[position].view;
    view.scrollTo(left * side, top * side);
  }
}

/** @param {number} wanted A frame's index. The very next one is animated. */
function show(wanted) {
  const follows = wanted === position + 1 && wanted <= last;
  const earlier = data.frames[position].view;
  position = Math.max(0, Math.min(wanted, last));
  const frame = data.frames[position];
  tiles = tilesOf(frame);
  field("slider").value = String(position);
  field("slider").setAttribute("aria-valuetext", frame.heading);
  element("heading").textContent = frame.heading;
  element("caption").textContent = data.strings[frame.caption];
  writeLegend(frame);
  writePointed();

  const duration = 0.7 * Number(field("speed").value);
  const moves = follows && duration > 100 && tiles.some((tile) => tile.move) &&
    !matchMedia("(prefers-reduced-motion)").matches;
  const end = performance.now() + (moves ? duration : 0);
  const before = cameraOf(data.frames[moves ? position - 1 : position]);
  const animate = () => {
    const left = Math.max(end - performance.now(), 0) / duration;
    const eased = left * left * (3 - 2 * left);
    aim(before, cameraOf(frame), eased);
    draw(eased);
    animation = left > 0 ? requestAnimationFrame(animate) : 0;
  };
  cancelAnimationFrame(animation);
  animate();
  if (enlarged) {
    keepInView(earlier.left !== frame.view.left || earlier.top !== frame.view.top);
  }
}

/** The canvas holds the largest view, so that nothing around it moves while it plays. */
function resize() {
  // Below a wide board there are words as well as the controls.
  const below = element("player").matches(".wide") ? 250 : 170;
  room = {
    width: element("view").clientWidth,
    height: Math.max(0.8 * innerHeight - below, 0.5 * innerHeight),
  };
  // Phones refuse a very large canvas.
  sharpness = enlarged ? 1 : devicePixelRatio;
  const largest = (/** @type {"columns" | "rows"} */ count) =>
    Math.max(...data.frames.map((frame) => cameraOf(frame).side * viewOf(frame)[count]));
  canvas.width = Math.round(largest("columns") * sharpness);
  canvas.height = Math.round(largest("rows") * sharpness);
  canvas.style.width = `${canvas.width / sharpness}px`;
  const isSmall = data.frames.some((frame) => fittingSide(frame.view) < ENLARGED_TILE);
  element("enlarge").hidden = !(enlarged || (data.numbered && isSmall));
  show(position);
}

function toggleEnlarged() {
  enlarged = !enlarged;
  element("enlarge").ariaPressed = String(enlarged);
  resize();
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing ? setTimeout(advance, Number(field("speed").value)) : 0;
  element("play").textContent = playing ? "Pause" : "Play";
  // A screen reader should not read out every frame of a run.
  element("story").setAttribute("aria-live", playing ? "off" : "polite");
}

function advance() {
  show(position < last ? position + 1 : 0);
  setPlaying(position < last);
}

/** @param {number} wanted */
function go(wanted) {
  setPlaying(false);
  show(wanted);
}

/** Goes to the next or the previous frame that ends a step. @param {1 | -1} direction */
function goByStep(direction) {
  let wanted = position + direction;
  // The last frame is the answer, which belongs to no step.
  while (wanted > 0 && wanted < last - 1 &&
    data.frames[wanted + 1].step === data.frames[wanted].step) {
    wanted += direction;
  }
  go(wanted);
}

/** @type {Record<string, () => void>} */
const buttons = {
  "step-back": () => goByStep(-1),
  "stage-back": () => go(position - 1),
  play: () => (timer ? setPlaying(false) : advance()),
  "stage-on": () => go(position + 1),
  "step-on": () => goByStep(1),
  enlarge: toggleEnlarged,
};
for (const [id, action] of Object.entries(buttons)) {
  element(id).addEventListener("click", action);
}

// The keys mean the same wherever the focus is. Enter presses a button, and ↑ and ↓ pick a speed.
addEventListener("keydown", (event) => {
  const action = {
    ArrowLeft: buttons[event.shiftKey ? "step-back" : "stage-back"],
    ArrowRight: buttons[event.shiftKey ? "step-on" : "stage-on"],
    Home: () => go(0),
    End: () => go(last),
    " ": buttons.play,
  }[event.key];
  if (action && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    action();
  }
});
for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
  canvas.addEventListener(type, (event) => {
    pointed = {
      x: Math.floor((event.offsetX - origin.x) / side),
      y: Math.floor((event.offsetY - origin.y) / side),
    };
    writePointed();
  });
}
field("slider").max = String(last);
field("slider").addEventListener("input", () => go(Number(field("slider").value)));
addEventListener("resize", resize);

element("player").classList.toggle("wide", data.columns >= 2 * data.rows);
element("pointed").hidden = !data.numbered;
element("player").hidden = false;
setPlaying(false);
resize();
