#version 330 core
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

uniform vec2 viewport;

in Quad { vec4 box; vec4 region; vec4 top; vec4 bottom; vec4 shape; } quad[];

out vec2 local;
out vec2 texel;
out vec4 tint;
flat out vec2 half_size;
flat out vec4 form;  // corner radius, border, blur, whether it is textured
flat out vec4 limits;

void main() {
    vec4 box = quad[0].box, region = quad[0].region, shape = quad[0].shape;
    if (box.z <= 0.0 || box.w <= 0.0) return;
    vec2 extent = box.zw / 2.0;
    float margin = shape.z + (shape.w == 0.0 || region.z > 0.0 ? 0.0 : 1.0);
    mat2 turn = mat2(cos(shape.w), sin(shape.w), -sin(shape.w), cos(shape.w));
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1);
        local = (side * 2.0 - 1.0) * (extent + margin);
        texel = region.xy + side * region.zw;
        tint = mix(quad[0].top, quad[0].bottom, side.y);
        half_size = extent;
        limits = vec4(region.xy + 0.01, region.xy + region.zw - 0.01);
        form = vec4(min(shape.x, min(extent.x, extent.y)), shape.yz, region.z);
        vec2 pixel = box.xy + extent + (shape.w == 0.0 ? local : turn * local);
        gl_Position = vec4((pixel / viewport * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
        EmitVertex();
    }
    EndPrimitive();
}
