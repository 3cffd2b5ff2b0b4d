// A grid with a bold start line at x = 0, which fades into the sky.
uniform vec4 groundColour;
uniform vec3 focus;
uniform float horizon;

void main()
{
    vec2 place = position.xy / cell;
    vec2 cover = lineCover(place, 0.018);
    float start = clamp((0.03 - abs(place.x)) / fwidth(place.x) + 0.5, 0.0, 1.0);
    vec4 colour = mix(groundColour, lineColour, max(max(cover.x, cover.y) * 0.8, start));
    gl_FragColor = mix(colour, skyColour, smoothstep(0.15, 1.0, distance(position, focus) / horizon));
}
