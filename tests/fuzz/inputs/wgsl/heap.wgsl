enable grebe_bindless, subgroups;
struct Root { picture: u32, filtering: u32, marks: u32, words: ptr<device, array<u32, 4>, read_write> }
@fragment
fn main(@builtin(position) place: vec4f, root: ptr<device, Root>) -> @builtin(frag_depth) f32 {
    let picture = getResource<texture_cube<f32>>(root.picture + u32(place.x));
    let color = textureSampleLevel(picture, getResource<sampler>(root.filtering), place.xyz, 0);
    textureStore(getResource<texture_storage_3d<rgba8unorm, write>>(root.marks), vec3u(), color);
    let address = bitcast<vec2u>(root.words);
    let word = bitcast<ptr<device, u32, read_write>>(address + vec2(4, 0));
    if word != &root.words[1] { *word = subgroupAdd(address.x) + subgroupBallot(true).x; }
    return quadSwapX(color.r);
}
