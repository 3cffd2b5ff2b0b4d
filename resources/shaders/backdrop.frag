// Muybridge's wall: a bold line for each cell, and fine ones at its fifths.
uniform vec3 right; // The camera's.

void main()
{
    vec2 place = vec2(dot(position, right), position.z) / cell;
    vec2 cover = max(lineCover(place, 0.014), 0.45 * lineCover(place * 5.0, 0.035));
    gl_FragColor = mix(skyColour, lineColour, max(cover.x, cover.y));
}
