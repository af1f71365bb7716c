// The lines between cards, in the evidence map's patterns. They run from side to side through the gutters,
// where the library's own would run from centre to centre, behind other labels.
"use strict";

(() => {
  const PATTERNS = {
    supports: { width: 1.7 },
    contradicts: { width: 3.4, core: 1.4 },
    qualifies: { width: 2, cap: "round", dashes: [0, 4], indirect: [5, 4.5, 0, 4.5] },
    answers: { width: 1.5 },
  };

  /** The ends of a wire and the two points that steer it. */
  function course({ from, to, link }) {
    const apart = Math.abs(to.x - from.x) > (from.width + to.width) / 2;
    // Within a column it loops through the gutter on the inner side.
    const leaves = apart ? Math.sign(to.x - from.x) : from.x < -from.width / 2 ? 1 : -1;
    const arrives = apart ? -leaves : leaves;
    // Each stance has a port of its own, so that two between the same cards can be told apart.
    const shift = { supports: -7, qualifies: 7 }[link.relation] ?? 0;
    const start = [from.x + (leaves * from.width) / 2, from.y + shift];
    const end = [to.x + arrives * (to.width / 2 + 1), to.y + shift];
    const reach = apart ? Math.abs(end[0] - start[0]) / 2 : Math.min(40, 16 + Math.abs(to.y - from.y) / 10);
    return { start, end, arrives, steer: [start[0] + leaves * reach, start[1], end[0] + arrives * reach, end[1]] };
  }

  function draw(context, wire, look, opacity) {
    const { relation, indirect } = wire.link;
    const pattern = PATTERNS[relation] ?? { width: 1 };
    const colour = look.stance(relation) ?? (relation === "answers" ? look.ink : look.muted);
    const { start, end, steer, arrives } = course(wire);
    const globalAlpha = opacity * (relation in PATTERNS ? 1 : 0.7);
    Object.assign(context, { globalAlpha, strokeStyle: colour, fillStyle: colour });
    Object.assign(context, { lineWidth: pattern.width, lineCap: pattern.cap ?? "butt" });
    context.setLineDash((indirect ? (pattern.indirect ?? [6, 4]) : pattern.dashes) ?? []);
    context.beginPath();
    context.moveTo(...start);
    context.bezierCurveTo(...steer, end[0] + arrives * 5, end[1]);
    context.stroke();
    if (pattern.core) {
      Object.assign(context, { globalAlpha: 1, strokeStyle: look.paper, lineWidth: pattern.core });
      context.stroke();
    }
    context.globalAlpha = globalAlpha;
    context.beginPath();
    context.moveTo(...end);
    for (const side of [-3.5, 3.5]) context.lineTo(end[0] + arrives * 7, end[1] + side);
    context.fill();
  }

  /**
   * The lines that built the view are strong and the rest faint, except for those of the card in hand.
   * @param {CanvasRenderingContext2D} context
   * @param {Scene} scene
   * @param {Card | undefined} inHand
   */
  claimgraph.explorer.drawWires = (context, scene, look, inHand) => {
    const built = scene.wires.some((wire) => wire.main);
    const faint = built || scene.wires.length > 80 ? 0.16 : 0.5;
    const opacity = ({ from, to, main, link }) => {
      if (from === inHand || to === inHand) return 1;
      if (main) return inHand ? 0.4 : 0.9;
      return built && link.relation === "mentions" ? 0 : faint;
    };
    context.save();
    const visible = scene.wires.filter(opacity).sort((a, b) => opacity(a) - opacity(b));
    for (const wire of visible) draw(context, wire, look, opacity(wire));
    context.restore();
  };
})();
