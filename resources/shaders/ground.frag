// Faint chequers with a line on each border, which fade into the sky. The paint shades them.
void main()
{
    vec2 place = position.xy / cell;
    vec2 cover = lineCover(place, 0.014);
    vec2 wave = clamp((abs(fract(0.5 * place - 0.25) - 0.5) - 0.25) * 4.0 / fwidth(place), -1.0, 1.0);
    float clear = clearness();
    vec4 colour = mix(groundColour, lineColour, (0.07 + 0.07 * wave.x * wave.y + max(cover.x, 0.45 * cover.y)) * clear);
    gl_FragColor = mix(skyColour, vec4(2.0 * paint.r * colour.rgb, 1.0), 0.25 + 0.75 * clear);
}
