// The note under the moves: on the game's move, on a variation, or on the reader's own try.
const VARIATION_NAMES = { better: "Better line", refutation: "Refutation" };
const GRADE_NAMES = {
  best: "the best move",
  good: "a good move",
  close: "playable, but not the best",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};

function noteOf(view) {
  if (view.trying) return view.line ? verdictNote(view) : questionNote(view);
  return view.line ? variationNote(view) : moveNote(view);
}

function playedText({ game, ply }) {
  return moveText(positionsOf(game)[ply].move) + (game.steps[ply].glyph ?? "");
}

function heading(title, score = "") {
  const node = element("h2");
  node.append(element("span", title), element("span", score));
  return node;
}

function paragraph(text, className = "") {
  return text ? element("p", text, className) : null;
}

function lineParagraph(view, line, label) {
  const buttons = lineButtons(linePositions(view, line), (step) => show({ line, step }));
  if (!buttons.length) return null;
  const node = element("p", `${label}: `, `line ${line}`);
  node.append(...buttons);
  markCurrent(buttons, view.line === line ? buttons[view.step] : null);
  return node;
}

// Each choice is a label, its key and its action, or false.
function choices(...offered) {
  const row = element("div", "", "choices");
  for (const [label, key, action] of offered.filter(Boolean)) {
    row.appendChild(button(label, () => action())).append(element("kbd", key));
    row.lastChild.lastChild.setAttribute("aria-hidden", true);
  }
  return row.children.length ? row : null;
}

function moveNote(view) {
  const { game, ply } = view;
  const step = game.steps[ply];
  const isBeforeMark = !step.mark && game.steps[ply + 1]?.attempts;
  const mover = positionsOf(game)[ply].white ? "White" : "Black";
  const nodes = [
    heading(ply ? playedText(view) : "Start", step.score),
    paragraph(step.remark),
    lineParagraph(view, "refutation", "Refutation"),
    lineParagraph(view, "better", `Better (${step.betterScore})`),
    paragraph(step.comment, "muted"),
    paragraph(isBeforeMark && `${mover} went wrong here. Make a better move on the board.`),
    choices(
      step.attempts && ["Try again", "T", tryAgain],
      step.better && ["Better line", "V", () => enter("better")],
      isBeforeMark && ["Try it", "T", tryAgain],
      !ply && !isBeforeMark && marksToTry().length && ["Try the marked moves again", "T", tryAgain],
    ),
  ];
  return { kind: step.mark ?? "", nodes };
}

function variationNote(view) {
  const step = view.game.steps[view.ply];
  const isBetter = view.line === "better";
  const nodes = [
    heading(`${VARIATION_NAMES[view.line]}: ${moveText(shownPosition(view).move)}`, isBetter ? step.betterScore : step.score),
    paragraph(`This is a variation, ${isBetter ? "in place of" : "after"} the game's ${playedText(view)}`),
    lineParagraph(view, view.line, "Line"),
    choices(["Back to the game", "Esc", leave]),
  ];
  return { kind: "variation", nodes };
}

function questionNote(view) {
  const form = element("form", "", "choices");
  const [field, fault] = [element("input"), element("p", "", "bad")];
  Object.assign(field, { id: "typed", placeholder: "Your move", autocomplete: "off", autocapitalize: "off", spellcheck: false });
  field.setAttribute("aria-label", "Your move, such as Nf3");
  form.append(field, element("button", "Play"));
  form.onsubmit = (event) => {
    event.preventDefault();
    fault.textContent = moveInput.type(field.value);
    if (fault.textContent) field.select();
  };
  const nodes = [
    heading(`Try again: ${shownPosition(view).white ? "White" : "Black"} to move`),
    paragraph(`The game went ${playedText(view)} Find a better move, and make it on the board or type it.`),
    form,
    fault,
    choices(["Show the answer", "V", () => enter("better")], ["Back to the game", "Esc", leave]),
  ];
  return { kind: "question", nodes };
}

function verdictNote(view) {
  const { attempt } = view;
  const step = view.game.steps[view.ply];
  const isSolved = ["best", "good"].includes(attempt?.grade);
  const hasAnswer = isSolved || view.line === "better";
  const [tried, ...replies] = linePositions(view, "attempt");
  const answer = moveText(linePositions(view, "better")[0].move);
  const title = view.line === "better" ? `The answer: ${answer}` : `${moveText(tried.move)} is ${GRADE_NAMES[attempt.grade]}`;
  const nodes = [
    heading(title),
    view.line === "attempt" && paragraph(attempt.why),
    view.line === "attempt" && !isSolved && replies.length && lineParagraph(view, "attempt", "Line"),
    hasAnswer && lineParagraph(view, "better", `Best (${step.betterScore})`),
    hasAnswer && paragraph(`In the game, ${playedText(view)} ${step.remark}`, "muted"),
    choices(
      ["Try another move", "T", tryAgain],
      !hasAnswer && ["Show the answer", "V", () => enter("better")],
      hasAnswer && marksToTry().length > 1 && ["Next mistake", "↓", () => jumpToMark(1)],
      ["Back to the game", "Esc", leave],
    ),
  ];
  return { kind: hasAnswer ? "variation" : attempt.grade, nodes };
}
