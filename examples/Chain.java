class Link {
    int value;
    Link next;

    Link(int value, Link next) {
        this.value = value;
        this.next = next;
    }
}

public class Chain {
    static Link reverse(Link rest) {
        Link done = null;
        while (rest != null) {
            Link following = rest.next;
            rest.next = done;
            done = rest;
            rest = following;
        }
        return done;
    }

    public static void main(String[] args) {
        Link head = new Link(1, new Link(2, new Link(3, null)));
        head = reverse(head);
        for (Link link = head; link != null; link = link.next)
            System.out.println(link.value);
    }
}
