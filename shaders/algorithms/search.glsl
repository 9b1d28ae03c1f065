// Binary search. The including step defines `leads`, which is true for a prefix of the places.

bool leads(int place, int needle);

int count_leading(int places, int needle) {
    int least = 0, most = places;
    while (least < most) {
        int middle = least + ((most - least) >> 1);
        bool is_leading = leads(middle, needle);
        least = choose(is_leading, middle + 1, least);
        most = is_leading ? most : middle;
    }
    return least;
}
