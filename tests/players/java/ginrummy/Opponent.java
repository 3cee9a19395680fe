package ginrummy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** A whimsical but lawful player, and some that misbehave. */
public class Opponent implements GinRummyPlayer {
    private final Random whim = new Random(1);
    final ArrayList<Card> held = new ArrayList<>();
    Card offered;
    boolean knocks;
    private int seat;
    private boolean defending;

    private static int deadwood(List<Card> cards) {
        return Melds.points(Melds.loose(cards, Melds.greedy(cards)));
    }

    @Override
    public void startGame(int seat, int starter, Card[] cards) {
        this.seat = seat;
        held.clear();
        Collections.addAll(held, cards);
        knocks = whim.nextInt(3) > 0;
        defending = false;
        offered = null;
    }

    @Override
    public boolean willDrawFaceUpCard(Card top) {
        offered = top;
        return whim.nextInt(8) == 0 || deadwood(Melds.with(held, top)) <= deadwood(held);
    }

    @Override
    public void reportDraw(int seat, Card card) {
        if (seat == this.seat) held.add(card);
    }

    @Override
    public Card getDiscard() {
        Comparator<Card> byWhatIsLeft =
                Comparator.comparingInt(card -> deadwood(Melds.loose(held, List.of(List.of(card)))));
        Card thrown = held.stream().filter(card -> card != offered).min(byWhatIsLeft).get();
        held.remove(thrown);
        return thrown;
    }

    @Override
    public ArrayList<ArrayList<Card>> getFinalMelds() {
        return defending || knocks && deadwood(held) <= 10 ? Melds.greedy(held) : null;
    }

    @Override
    public void reportFinalMelds(int seat, ArrayList<ArrayList<Card>> melds) {
        defending = true;
    }

    /** Always takes from the pile, and never knocks. */
    public static class Magpie extends Opponent {
        @Override
        public boolean willDrawFaceUpCard(Card top) {
            offered = top;
            knocks = false;
            return true;
        }
    }

    /** Knocks at once, with no melds, and talks on standard output. */
    public static class Bluffer extends Opponent {
        @Override
        public ArrayList<ArrayList<Card>> getFinalMelds() {
            System.out.println("Gin!");
            return new ArrayList<>();
        }
    }

    public static class Thrower extends Opponent {
        @Override
        public Card getDiscard() {
            throw new IllegalStateException("lost count");
        }
    }

    public static class Quitter extends Opponent {
        @Override
        public Card getDiscard() {
            System.exit(3);
            return null;
        }
    }

    public static class Needy extends Opponent {
        public Needy(int weights) {}
    }
}
