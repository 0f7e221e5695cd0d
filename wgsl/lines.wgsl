// The outlines of the debug views.

// What is hidden is drawn too, but faintly.
override OPACITY = 1.0;

struct Line {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn line_vertex(@location(0) position: vec3f, @location(1) color: vec3f) -> Line {
    return Line(clip_from_eye((position - frame.eye) * 0.999), color * OUTPUT_SCALE);
}

@fragment
fn line_fragment(line: Line) -> @location(0) vec4f {
    return vec4f(line.color, 1.0) * OPACITY;
}
