// One instance is one quad, drawn as a strip of four corners. The host puts its own #version before this.

uniform vec2 viewport;
uniform vec3 spread;  // for a batch: pixels to a cell, texels from frame to frame, and the number of frames

layout(location = 0) in vec4 box;     // left, top, width, height, in pixels
layout(location = 1) in vec4 region;  // the same in the atlas; no width means no texture
layout(location = 2) in vec4 top;
layout(location = 3) in vec4 bottom;
layout(location = 4) in vec4 shape;   // corner radius, border, blur, angle
// In a batch, the five above are the same for all, and these three are a crowd's own columns.
layout(location = 5) in float column;
layout(location = 6) in float row;
layout(location = 7) in float frame;

out vec2 local;
out vec2 texel;
out vec4 tint;
flat out vec2 half_size;
flat out vec4 form;  // corner radius, border, blur, whether it is textured
flat out vec4 limits;

void main() {
    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 corner = box.xy, source = region.xy;
    if (spread.z > 0.0) {
        corner = floor(corner + vec2(column, row) * spread.x + 0.5);
        source.x += spread.y * floor(mod(frame + 0.5, spread.z));
    }
    vec2 extent = box.zw / 2.0;
    float margin = shape.z + (shape.w == 0.0 || region.z > 0.0 ? 0.0 : 1.0);
    local = box.z > 0.0 && box.w > 0.0 ? (side * 2.0 - 1.0) * (extent + margin) : vec2(0.0);
    texel = source + side * region.zw;
    tint = mix(top, bottom, side.y);
    half_size = extent;
    limits = vec4(source + 0.01, source + region.zw - 0.01);
    form = vec4(min(shape.x, min(extent.x, extent.y)), shape.yz, region.z);
    vec2 turned = local;
    if (shape.w != 0.0) turned = local * cos(shape.w) + vec2(-local.y, local.x) * sin(shape.w);
    vec2 pixel = corner + extent + turned;
    gl_Position = vec4((pixel / viewport * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
