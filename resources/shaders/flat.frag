void main()
{
    gl_FragColor = paint;
}
