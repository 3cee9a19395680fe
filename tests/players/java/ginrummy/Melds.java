package ginrummy;

import java.util.ArrayList;
import java.util.List;

/** Melds, for the stand-in referee and its players. */
final class Melds {
    static boolean isMeld(List<Card> cards) {
        var ranks = cards.stream().mapToInt(card -> card.rank).summaryStatistics();
        int span = ranks.getMax() - ranks.getMin() + 1;
        boolean oneSuit = cards.stream().allMatch(card -> card.suit == cards.get(0).suit);
        return cards.size() >= 3 && (span == 1 || oneSuit && span == cards.size());
    }

    static ArrayList<Card> with(List<Card> cards, Card card) {
        var more = new ArrayList<>(cards);
        more.add(card);
        return more;
    }

    static ArrayList<Card> loose(List<Card> cards, List<? extends List<Card>> melds) {
        var loose = new ArrayList<>(cards);
        melds.forEach(loose::removeAll);
        return loose;
    }

    static int points(List<Card> cards) {
        return cards.stream().mapToInt(card -> Math.min(card.rank, 10)).sum();
    }

    /** Sets first and then runs: legal, if not always the best. */
    static ArrayList<ArrayList<Card>> greedy(List<Card> cards) {
        var melds = new ArrayList<ArrayList<Card>>();
        for (int rank = 1; rank <= 13; rank++) {
            var set = new ArrayList<Card>();
            for (Card card : cards) if (card.rank == rank) set.add(card);
            if (set.size() >= 3) melds.add(set);
        }
        var rest = loose(cards, melds);
        var run = new ArrayList<Card>();
        for (Card card : Card.allCards) {
            boolean held = rest.contains(card);
            if (held) run.add(card);
            if (held && card.rank < 13) continue;
            if (run.size() >= 3) melds.add(run);
            run = new ArrayList<>();
        }
        return melds;
    }
}
