#version 120
// The start of every fragment shader.
varying vec3 position;
varying vec3 normal;
varying vec4 paint;

uniform vec3 eye;
uniform vec3 focus;  // What the camera looks at,
uniform float reach; // and how far round it the air is clear, in m.
uniform vec3 toSun;
uniform vec4 skyColour;
uniform vec4 groundColour;
uniform vec4 lineColour;
uniform float cell; // m between grid lines.

// How much of this pixel is covered by lines that lie a unit apart and are `width` units wide.
vec2 lineCover(vec2 place, float width)
{
    vec2 pixel = fwidth(place);
    vec2 drawn = max(vec2(width), pixel); // Lines thinner than a pixel grow fainter, and so never flicker.
    vec2 away = abs(fract(place - 0.5) - 0.5);
    return clamp((drawn * 0.5 - away) / pixel + 0.5, 0.0, 1.0) * width / drawn;
}

// From 1 at the focus to 0 on the horizon.
float clearness()
{
    vec2 away = (position.xy - focus.xy) / reach;
    return 1.0 / (1.0 + 0.8 * dot(away, away));
}
