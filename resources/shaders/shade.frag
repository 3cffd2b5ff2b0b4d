// For passes whose effect lies wholly in their blending, or in their depth.
void main()
{
    gl_FragColor = vec4(1.0);
}
