package ginrummy;

import java.util.stream.IntStream;

/** A card of the stand-in referee. There is one object for each, compared by identity. */
public final class Card {
    public static final Card[] allCards =
            IntStream.range(0, 52).mapToObj(Card::new).toArray(Card[]::new);

    final int number;
    final int rank;
    final int suit;

    private Card(int number) {
        this.number = number;
        rank = number % 13 + 1;
        suit = number / 13;
    }

    @Override
    public String toString() {
        return "" + "A23456789TJQK".charAt(rank - 1) + "CHSD".charAt(suit);
    }
}
