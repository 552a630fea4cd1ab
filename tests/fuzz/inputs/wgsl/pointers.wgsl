enable grebe_bindless;
struct Item { place: mat3x2f, @size(32) flags: vec3u, weights: array<f32, 3>, next: ptr<device, Item> }
struct List { count: atomic<u32>, items: array<Item> }
struct Root { list: ptr<device, List, read_write>, values: ptr<device, array<vec3f>, read_write>, first: Item }
fn weigh(item: ptr<device, Item>, k: u32) -> f32 {
    return item.weights[k] + item.next.place[k].y;
}
@compute @workgroup_size(8, 2)
fn main(@builtin(global_invocation_id) id: vec3u, root: ptr<device, Root>) {
    let at = atomicAdd(&root.list.count, 1u);
    var item = root.first;
    var link = item.next;
    link = link.next;
    item.weights[id.y] = weigh(link, id.z);
    root.list.items[at] = item;
    let value = &root.values[id.x];
    (*value).x += 1;
    *value = vec3f(item.flags);
}
