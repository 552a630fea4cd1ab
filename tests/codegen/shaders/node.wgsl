enable grebe_bindless;

export struct Node {
    value: u32,
    child_count: u32,
    children: ptr<device, array<ptr<device, Node>>>,
}
