package ginrummy;

import java.io.FileWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * A stand-in for the EAAI referee, which makes the same calls in the same order.
 * It appends all that happens, hidden cards too, to the file named by REFEREE_LOG.
 */
public final class GinRummyGame {
    private static final Random RANDOM = new Random();

    /** The seat whose turn it is has broken a rule. */
    private static final class Foul extends Exception {}

    private final List<GinRummyPlayer> players;
    private final int[] scores = new int[2];
    private final StringBuilder log = new StringBuilder("match\n");
    private final List<ArrayList<Card>> hands = List.of(new ArrayList<>(), new ArrayList<>());
    private List<Card> stock;
    private Card top;
    private int turn;

    public GinRummyGame(GinRummyPlayer first, GinRummyPlayer second) {
        players = List.of(first, second);
    }

    public int play() throws IOException {
        int starter = RANDOM.nextInt(2);
        try (var file = new FileWriter(System.getenv("REFEREE_LOG"), true)) {
            while (Math.max(scores[0], scores[1]) < 100) {
                deal(starter);
                if (playHand()) starter = 1 - starter;
                for (var player : players) {
                    player.reportFinalHand(0, new ArrayList<>(hands.get(0)));
                    player.reportFinalHand(1, new ArrayList<>(hands.get(1)));
                }
                players.forEach(player -> player.reportScores(scores.clone()));
                note("scores " + scores[0] + " " + scores[1]);
            }
            file.append(log);
            return scores[0] > scores[1] ? 0 : 1;
        } catch (Foul foul) {
            return 1 - turn;
        }
    }

    private void note(String line) {
        log.append(line).append('\n');
    }

    private void deal(int starter) {
        var deck = new ArrayList<>(List.of(Card.allCards));
        Collections.shuffle(deck, RANDOM);
        note("deal " + (1 - starter) + " " + deck);
        for (int seat = 0; seat < 2; seat++) {
            var cards = seat == starter ? deck.subList(0, 10) : deck.subList(10, 20);
            hands.get(seat).clear();
            hands.get(seat).addAll(cards);
            players.get(seat).startGame(seat, starter, cards.toArray(new Card[0]));
        }
        top = deck.get(20);
        stock = deck.subList(21, 52);
        turn = starter;
    }

    /** Whether the hand was scored. */
    private boolean playHand() throws Foul {
        boolean takes = false;
        for (int offer = 0; offer < 2 && !takes; offer++) {
            takes = players.get(turn).willDrawFaceUpCard(top);
            if (takes) continue;
            note("pass");
            turn = 1 - turn;
        }
        while (true) {
            drawAndDiscard(takes);
            var melds = players.get(turn).getFinalMelds();
            note(melds == null ? "discard " + top : "knock " + top + " " + melds);
            if (melds != null) {
                settle(melds);
                return true;
            }
            if (stock.size() == 2) return false;
            turn = 1 - turn;
            takes = players.get(turn).willDrawFaceUpCard(top);
        }
    }

    private void drawAndDiscard(boolean takes) throws Foul {
        Card drawn = takes ? top : stock.remove(0);
        note(takes ? "take" : "stock");
        hands.get(turn).add(drawn);
        for (int seat = 0; seat < 2; seat++) {
            players.get(seat).reportDraw(turn, takes || seat == turn ? drawn : null);
        }
        Card thrown = players.get(turn).getDiscard();
        if (thrown == top || !hands.get(turn).remove(thrown)) throw new Foul();
        top = thrown;
        players.forEach(player -> player.reportDiscard(turn, thrown));
    }

    private void settle(ArrayList<ArrayList<Card>> melds) throws Foul {
        int knocker = turn;
        int kept = Melds.points(loose(melds));
        if (kept > 10) throw new Foul();
        players.forEach(player -> player.reportFinalMelds(knocker, melds));
        turn = 1 - knocker;
        var defence = players.get(turn).getFinalMelds();
        players.forEach(player -> player.reportFinalMelds(turn, defence));
        var left = loose(defence);
        left.sort(Comparator.comparingInt(card -> card.number));
        boolean fits = kept > 0;
        while (fits) fits = layOffOne(left, melds);

        int lead = Melds.points(left) - kept;
        if (kept == 0) scores[knocker] += 25 + lead;
        else if (lead > 0) scores[knocker] += lead;
        else scores[turn] += 25 - lead;
    }

    private ArrayList<Card> loose(ArrayList<ArrayList<Card>> melds) throws Foul {
        var loose = Melds.loose(hands.get(turn), melds);
        int declared = melds.stream().mapToInt(List::size).sum();
        if (declared + loose.size() != 10 || !melds.stream().allMatch(Melds::isMeld)) {
            throw new Foul();
        }
        return loose;
    }

    private boolean layOffOne(List<Card> left, ArrayList<ArrayList<Card>> melds) {
        for (Card card : left) {
            for (var meld : melds) {
                if (!Melds.isMeld(Melds.with(meld, card))) continue;
                players.forEach(player -> player.reportLayoff(turn, card, meld));
                meld.add(card);
                return left.remove(card);
            }
        }
        return false;
    }
}
