// Buffer A: the wave equation. x is the water's height, and y its height one step before.
float heightAt(vec2 p) { return texture(iChannel0, p / iResolution.xy).x; }

vec2 scatter(float n) { return (0.1 + 0.8 * fract(n * vec2(0.7549, 0.5698) + 0.3)) * iResolution.xy; }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 here = texelFetch(iChannel0, ivec2(fragCoord), 0).xy, e = vec2(1, 0);
  float around = heightAt(fragCoord + e) + heightAt(fragCoord - e) + heightAt(fragCoord + e.yx) + heightAt(fragCoord - e.yx);
  float height = 0.994 * (2.0 * here.x - here.y + 0.45 * (around - 4.0 * here.x));

  if (iFrame == 0) {
    // Rings that are already on their way, so that the first frame is not flat.
    for (float i = 1.0; i < 4.0; i++) {
      float r = distance(fragCoord, scatter(-i)) - 22.0 * i;
      height += 0.8 * sin(0.4 * r) * exp(-0.004 * r * r);
    }
    here.x = height;
  }
  float drop = distance(fragCoord, scatter(float(iFrame / 70)));
  height += 0.12 * exp(-0.08 * drop * drop) * sin(0.3 * float(iFrame % 70)) * step(float(iFrame % 70), 41.0);
  if (iMouse.z > 0.0) height += 0.12 * exp(-0.05 * dot(fragCoord - iMouse.xy, fragCoord - iMouse.xy));
  fragColor = vec4(height, here.x, 0, 0);
}
