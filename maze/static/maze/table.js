// The screen of a game that has started.

import { announce, callBack } from "/static/parlour/attention.js";
import { Countdown } from "/static/parlour/countdown.js";
import { confirmed } from "/static/parlour/dialog.js";
import { h, icon } from "/static/parlour/dom.js";
import { button } from "/static/parlour/forms.js";
import { openInvitation } from "/static/parlour/invitation.js";
import { shortcutKey } from "/static/parlour/keys.js";
import { gettext } from "/static/parlour/language.js";
import { soundSwitch } from "/static/parlour/sound-switch.js";
import { play } from "/static/parlour/sounds.js";
import { toast } from "/static/parlour/toast.js";
import { Board } from "./board.js";
import { changeBetween } from "./change.js";
import { Coach } from "./coach.js";
import { Replay, Result } from "./ending.js";
import { openHowToPlay } from "./how-to-play.js";
import { Scores } from "./scores.js";
import { tookPart } from "./standings.js";
import { Turn } from "./turn.js";
import { nameByUsername, narrate, verdict } from "./words.js";

/** @import { Change } from "./change.js" */
/** @import { Session } from "./session.js" */
/** @import { GameState, Started } from "./wire.js" */

/**
 * Whether nothing will happen until somebody who is not connected comes back.
 * @type {(game: GameState, me: string) => boolean}
 */
function isWaitingForAbsent({ players, currentTurn, turnSeconds, connected }, me) {
  const player = players.find(({ color }) => color === currentTurn?.color);
  return Boolean(player && !player.bot && player.username !== me && !turnSeconds && !connected?.includes(player.username));
}

export class Table {
  #board = new Board();
  #scores = new Scores();
  #countdown = new Countdown();
  #watching = h("span", { class: "badge" }, icon("eye"), gettext("Watching"));
  #resign = button("quiet small", gettext("Resign"), () => this.#giveUp());
  #more = h("a", { class: "button quiet small", href: "#" }, gettext("Your games"));
  /** @type {Started | undefined} */
  #game;
  /** @type {Started | undefined} An earlier version, while the player steps through the game. */
  #reviewed;
  #session;
  #turn;
  #result;
  #replay;
  #coach;

  /**
   * @param {Session} session
   * @param {GameState} game
   */
  constructor(session, game) {
    this.#session = session;
    this.#turn = new Turn(session, this.#board, /** @type {Started} */ (game));
    this.#replay = new Replay(session, (...position) => this.#review(...position), () => this.#showPruned());
    this.#coach = new Coach(session, { board: this.#board, turn: this.#turn, replay: this.#replay }, () => this.#arrange());
    this.#result = new Result(session, () => this.#replay.begin());
    this.#board.element.append(this.#result.element);

    const invite = button("quiet small", [icon("invite"), gettext("Invite")], () => openInvitation(`/maze/#${game.code}`, game.code));
    const tools = [button("quiet small", [icon("help"), gettext("Rules")], openHowToPlay), game.spectators && invite, soundSwitch(session.signal), this.#resign, this.#more];
    const badges = [this.#watching, game.sandbox && h("span", { class: "badge gold" }, gettext("Sandbox")), h("span", { class: "badge" }, game.code)];
    this.element = h(
      "div",
      { class: "play" },
      h("header", { class: "row" }, h("h1", { class: "grow", tabindex: -1 }, h("bdi", {}, game.name)), badges),
      this.#scores.element,
      this.#board.element,
      h("div", { class: "desk" }, this.#turn.element, this.#replay.element, this.#coach.element),
      h("div", { class: "row tools" }, tools),
      h("div", { class: "card talk" }, session.chat.element),
    );
    addEventListener("keydown", (event) => this.#press(event), { signal: session.signal });
    session.signal.addEventListener("abort", () => this.#countdown.show());
    if (game.stage === "finished") session.isPruned().then((isPruned) => isPruned && this.#showPruned());
  }

  /** @type {(past: Started, change: Change, isResult: boolean) => void} */
  #review(past, change, isResult) {
    this.#reviewed = isResult ? undefined : past;
    this.#turn.show({ ...past, currentTurn: undefined }, change);
    this.#coach.show(past);
    this.#arrange();
  }

  #showPruned() {
    this.#replay.showPruned((isResult) => {
      this.#reviewed = isResult ? undefined : this.#game;
      this.#arrange();
    });
    this.#result.showPruned();
  }

  /** @param {GameState} latest */
  show(latest) {
    const [before, game, { me }] = [this.#game, /** @type {Started} */ (latest), this.#session];
    this.#game = game;
    if (game.version !== before?.version && before?.stage !== "finished") {
      const change = changeBetween(before, game);
      if (change.player) announce(narrate(game, change, me));
      if (change.resigned && game.currentTurn) toast(narrate(game, change, me), gettext("The game goes on."));
      if (game.winners) announce(`${gettext("Game over.")} ${verdict(game, me)}`);
      this.#turn.show(game, change);
      if (game.currentTurn?.username === me && before?.currentTurn?.username !== me) play("turn");
    }
    if (game.winners) this.#result.show(game);
    if (before && game.rematch && game.rematch.code !== before.rematch?.code) {
      const offer = gettext("%(name)s wants a rematch", { name: nameByUsername(game, game.rematch.username) });
      if (this.#reviewed) toast(offer, gettext("Go to the end of the game to accept."));
      if (game.rematch.username !== me && tookPart(game, me)) callBack(offer);
    }
    if (game.serverTime !== before?.serverTime) {
      this.#countdown.show(game.turnDeadline, game.serverTime, { mine: game.currentTurn?.username === me, total: game.turnSeconds });
    }
    this.#arrange();
  }

  /** Shows the parts that belong to this stage of the game, and to this player. */
  #arrange() {
    const [game, { me }] = [this.#game, this.#session];
    if (!game) return;
    const isOver = game.stage === "finished";
    const isSeated = game.players.some(({ username }) => username === me);
    this.#scores.show({ ...(this.#reviewed ?? game), connected: game.connected }, me, this.#countdown.element);
    this.#turn.element.hidden = isOver && !this.#coach.isPractising;
    this.#turn.offerSkip(isSeated && isWaitingForAbsent(game, me));
    this.#replay.element.hidden = !isOver;
    this.#result.element.hidden = !isOver || Boolean(this.#reviewed);
    this.#watching.hidden = isOver || isSeated;
    this.#resign.hidden = isOver || !isSeated;
    this.#more.hidden = !this.#resign.hidden;
  }

  async #giveUp() {
    if (await confirmed(gettext("Resign this game?"), gettext("Your pawn and your tokens leave the board."), gettext("Resign"))) await this.#session.post("resign");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    const isTaken = defaultPrevented || (target instanceof Element && target.closest("input, dialog"));
    if (isTaken || ctrlKey || metaKey || altKey) return;
    const key = shortcutKey(event);
    if (key === "R") this.#turn.turnTile();
    if (key === "Escape") this.#turn.takeBack();
    if (!this.#game?.winners || this.#coach.isPractising) return;
    if (key === "ArrowLeft") this.#replay.step(-1);
    if (key === "ArrowRight") this.#replay.step(1);
  }
}
