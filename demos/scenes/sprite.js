// The demo sprite: its animations, and what else can be done with a sprite.
import { paintRows } from "./pixel-art.js";
import { cards, cream, ink, teal } from "./style.js";

const BUBBLE = `
  .wwwwww.
  wwwwwwww
  wwwwwwww
  wwwwwwww
  wwwwwwww
  swwwwwws
  .ssssss.`;
const [SCALE, GROUND] = [4, 52];

export default async function createScene(draw) {
  const fox = await draw.demoSprite();
  const bubble = await paintRows(draw, BUBBLE, { w: 0xfff3e0, s: 0xe8cdb4 });

  // Clones share their pixels, and each has a clock of its own.
  const foxes = Object.fromEntries(fox.animations.map((name) => [name, fox.clone().play(name)]));
  foxes.jump.onFinish = (sprite) => sprite.play("jump");

  function stand(sprite, x, scaleX = SCALE, scaleY = SCALE) {
    draw.color = "#0f122050";
    draw.fillEllipse(x, GROUND - 2, 8 * scaleY, 1.6 * scaleY);
    draw.sprite(sprite, x, GROUND, 0, scaleX, scaleY);
  }

  function showAnimation(name) {
    const sprite = foxes[name];
    stand(sprite, 0);
    for (let frame = 0; frame < sprite.frameCount; frame++) {
      draw.color = frame === sprite.frame ? cream : "#0f122070";
      draw.fillCircle(11 * (frame - (sprite.frameCount - 1) / 2), GROUND + 19, 3);
    }
  }

  const samples = {
    "flip and tint"() {
      ["#ff9ad5", "#c9e6ff", "#d8ff8a"].forEach((tint, i) => {
        draw.tint = tint;
        stand(foxes.walk, 56 * (1 - i), i % 2 ? -2.5 : 2.5, 2.5);
      });
    },
    "about its pivot"(time) {
      draw.sprite(foxes.idle, 0, GROUND, 0.3 * Math.sin(1.3 * time + 0.8), SCALE + 0.5 * Math.sin(0.7 * time));
      draw.color = teal;
      draw.fillCircle(0, GROUND, 3.5);
    },
    "nine-slice"(time) {
      const width = 46 + 10 * Math.sin(time);
      stand(foxes.wave, 0, 3, 3);
      draw.push({ color: ink, fontSize: 5.5 });
      draw.scale(3);
      draw.nineSlice(bubble, 4, -width / 2, -23, width, 14);
      draw.text("Hello!", 0, -16.3);
      draw.pop();
    },
  };

  return ({ time, delta }) => {
    for (const name of fox.animations) foxes[name].update(delta);
    cards(draw, [...fox.animations, ...Object.keys(samples)], 220, 230, (name) => {
      draw.color = "#5f8fc4";
      draw.fillRect(-96, -88, 192, 132, [9, 9, 0, 0]);
      draw.color = "#5aa35c";
      draw.fillRect(-96, 40, 192, 44, [0, 0, 9, 9]);
      if (name in samples) samples[name](time);
      else showAnimation(name);
    });
  };
}
