// A finished game: the result, the rematch, and stepping through the moves.

import { api } from "/static/parlour/account.js";
import { fill, h, icon, set } from "/static/parlour/dom.js";
import { act, button } from "/static/parlour/forms.js";
import { gettext } from "/static/parlour/language.js";
import { isRefusal } from "/static/parlour/refusal.js";
import { changeBetween } from "./change.js";
import { pawnDrawing } from "./pieces.js";
import { scoreOf } from "./scores.js";
import { standings, tookPart, wasAbsent, winners } from "./standings.js";
import { nameByUsername, nameOf, narrate, verdict } from "./words.js";

/** @import { Change } from "./change.js" */
/** @import { Session } from "./session.js" */
/** @import { History, Started } from "./wire.js" */

/** @type {Record<string, string | undefined>} By a move's `playedBy`. */
const STAND_IN_MARKS = { timeout: gettext("Missed turn, played by a bot."), "bot-move": gettext("Played by a bot on request.") };

export class Result {
  #summary = h("div", { class: "stack tight" });
  #offer = h("p", { class: "notice", role: "status", hidden: true });
  #session;
  #rematch;
  #review;

  /**
   * @param {Session} session
   * @param {() => unknown} review
   */
  constructor(session, review) {
    this.#session = session;
    this.#rematch = button("gold grow", gettext("Rematch"), async () => {
      /** @type {{ code: string }} */
      const { code } = await api("POST", `/api/games/${session.code}/rematch`);
      location.hash = code;
    });
    this.#review = button("grow", gettext("Review"), review);
    const actions = h("div", { class: "row" }, this.#rematch, this.#review);
    this.element = h("section", { class: "result", dir: document.dir, "aria-label": gettext("Result") }, h("div", { class: "card stack" }, this.#summary, this.#offer, actions));
  }

  showPruned() {
    this.#review.hidden = true;
  }

  /** @param {Started} game */
  show(game) {
    const { me } = this.#session;
    const rows = standings(game).map((player) =>
      h(
        "li",
        { class: winners(game).includes(player) ? "winner" : null },
        pawnDrawing(player.color),
        h("bdi", { class: "grow" }, nameOf(game, player)),
        wasAbsent(game, player) && h("span", { class: "muted small" }, gettext("absent")),
        game.players.includes(player) ? h("b", { class: "figure" }, scoreOf(game, player)) : h("span", { class: "muted small" }, gettext("resigned")),
      ),
    );
    const isBlocked = Object.keys(game.tokenPositions).length > 0 && game.players.some(({ bot }) => !bot);
    fill(
      this.#summary,
      h("h2", {}, verdict(game, me)),
      isBlocked && h("p", { class: "hint" }, gettext("Nobody took a token for 100 turns.")),
      game.players.length === 1 && h("p", { class: "hint" }, gettext("The last player left gets the tokens still on the board.")),
      game.absent && h("p", { class: "hint" }, gettext("Whoever missed most of their turns is placed after those who played.")),
      h("ol", { class: "standings" }, rows),
    );
    const asker = game.rematch?.username === me ? undefined : game.rematch?.username;
    const mayAsk = tookPart(game, me);
    set(fill(this.#offer, asker && gettext("%(name)s wants a rematch.", { name: nameByUsername(game, asker) })), { hidden: !asker || !mayAsk });
    set(fill(this.#rematch, asker ? gettext("Accept") : gettext("Rematch")), { hidden: !mayAsk });
  }
}

export class Replay {
  #caption = h("p", { "aria-live": "polite" }, gettext("Step through the game, move by move."));
  #slider = h("input", { type: "range", class: "grow", "aria-label": gettext("Step"), max: 1, value: 1, disabled: true });
  #back = h("button", { class: "button square", "aria-label": gettext("Step back"), onclick: () => this.step(-1) }, icon("back"));
  #on = h("button", { class: "button square", "aria-label": gettext("Step forward"), onclick: () => this.step(1) }, icon("next"));
  element = h("section", { class: "replay card", "aria-label": gettext("Review") }, this.#caption, h("div", { class: "row", dir: "ltr" }, this.#back, this.#slider, this.#on));
  /** @type {Started[]} */
  #games = [];
  /** @type {(string | undefined)[]} In step with the games: whether a bot stood in for a person. */
  #marks = [];
  /** One past the last move stands for the result. */
  #index = 0;
  #isPruned = false;
  #session;
  #display;
  #onPruned;

  /**
   * @param {Session} session
   * @param {(game: Started, change: Change, isResult: boolean) => void} display
   * @param {() => void} onPruned For when the moves turn out to be gone.
   */
  constructor(session, display, onPruned) {
    this.#session = session;
    this.#display = display;
    this.#onPruned = onPruned;
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
  }

  /** @param {number} by Minus infinity goes to the start. */
  async step(by) {
    if (this.#isPruned) return;
    if (!this.#games.length) await act(this.element, () => this.#load());
    if (this.#games.length) this.#go(Math.max(0, Math.min(this.#games.length, this.#index + by)));
  }

  async begin() {
    await this.step(-Infinity);
    this.#on.focus();
  }

  /** @param {(isResult: boolean) => void} show Covers the final board with the result, or uncovers it. */
  showPruned(show) {
    this.#isPruned = true;
    let isResult = true;
    const toggle = button("small", gettext("Show the board"), () => {
      isResult = !isResult;
      fill(toggle, isResult ? gettext("Show the board") : gettext("Show the result"));
      show(isResult);
    });
    fill(this.element, h("p", { role: "status" }, gettext("This game’s moves and chat are no longer stored, so it cannot be reviewed.")), toggle);
  }

  /** @param {number} version The steps must have been loaded. */
  gameAt(version) {
    return this.#games.reduce((found, game) => (game.version <= version ? game : found));
  }

  /** @param {Started} game One that `gameAt` gave. */
  goTo(game) {
    this.#go(this.#games.indexOf(game));
  }

  async #load() {
    /** @type {History | undefined} */
    const history = await api("GET", `/api/games/${this.#session.code}/history`).catch((error) => {
      if (!isRefusal(error, "game_pruned")) throw error;
    });
    if (!history) return this.#onPruned();
    const { start, moves } = history;
    this.#games = [start, ...moves.map(({ game }) => game)];
    this.#marks = [undefined, ...moves.map(({ playedBy }) => STAND_IN_MARKS[playedBy ?? ""])];
    this.#index = this.#games.length;
    set(this.#slider, { max: this.#index, disabled: false });
  }

  /** @param {number} index */
  #go(index) {
    const last = this.#games.length - 1;
    const game = this.#games[Math.min(index, last)];
    const change = changeBetween(this.#games[index - 1], game);
    const caption = index > last ? verdict(game, this.#session.me) : narrate(game, change, this.#session.me) || gettext("The start.");
    this.#display(game, index === this.#index + 1 ? change : {}, index > last);
    this.#slider.valueAsNumber = this.#index = index;
    const mark = this.#marks[index] && h("b", {}, `${this.#marks[index]} `);
    fill(this.#caption, h("span", { class: "badge figure", dir: "ltr" }, `${Math.min(index, last)} / ${last}`), " ", h("span", {}, mark, caption));
  }
}
