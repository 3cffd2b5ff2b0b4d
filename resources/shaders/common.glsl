#version 120
// The start of every fragment shader.
varying vec3 position;
varying vec3 normal;

uniform vec4 skyColour;
uniform vec4 lineColour;
uniform float cell; // m between grid lines.
uniform sampler2DShadow shadowMap;
uniform mat4 worldToShadow;
uniform vec2 shadowBlur;

// How much of this pixel is covered by lines that lie a unit apart and are `width` units wide.
vec2 lineCover(vec2 place, float width)
{
    vec2 pixel = fwidth(place);
    vec2 drawn = max(vec2(width), pixel); // Lines thinner than a pixel grow fainter, and so never flicker.
    vec2 away = abs(fract(place - 0.5) - 0.5);
    return clamp((drawn * 0.5 - away) / pixel + 0.5, 0.0, 1.0) * width / drawn;
}

float sunlightAt(vec3 point)
{
    return shadow2D(shadowMap, (worldToShadow * vec4(point, 1.0)).xyz).r;
}

float softSunlightAt(vec3 point)
{
    vec3 centre = (worldToShadow * vec4(point, 1.0)).xyz;
    vec3 a = vec3(shadowBlur * vec2(1.2, 0.5), 0.0);
    vec3 b = vec3(shadowBlur * vec2(-0.5, 1.2), 0.0);
    return 0.25 * (shadow2D(shadowMap, centre + a).r + shadow2D(shadowMap, centre - a).r +
                   shadow2D(shadowMap, centre + b).r + shadow2D(shadowMap, centre - b).r);
}
