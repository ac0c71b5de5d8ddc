#version 330 core
// One vertex is one quad; the geometry shader gives it corners.

in vec4 box;     // left, top, width, height, in pixels
in vec4 region;  // the same in the atlas; no width means no texture
in vec4 top;
in vec4 bottom;
in vec4 shape;   // corner radius, border, blur, angle

out Quad { vec4 box; vec4 region; vec4 top; vec4 bottom; vec4 shape; } quad;

void main() {
    quad.box = box;
    quad.region = region;
    quad.top = top;
    quad.bottom = bottom;
    quad.shape = shape;
}
