using System;
using System.Collections.Generic;
using System.Linq;

namespace Surefoot
{
    // Two players take turns to pick one or two numbers from the front of a stack, and each wants the lower total.
    sealed class DuelBout : Bout
    {
        const int MostShown = 16;

        // Next is the index of the first number that is left.
        public int Next, PlayersTotal, OpponentsTotal;
        public bool OpponentsTurn;

        readonly int[] stack;
        readonly int thinkingTicks;
        // For each place, the total of whoever moves there less the other's, under the best play of both.
        readonly int[] perfect;

        public DuelBout(Encounter e, int thinkingTicks) : base(e)
        {
            stack = e.duel.stack;
            this.thinkingTicks = thinkingTicks;
            perfect = new int[stack.Length + 1];
            for (int i = stack.Length - 2; i >= 0; i--) perfect[i] = Math.Min(stack[i] - perfect[i + 1], stack[i] + stack[i + 1] - perfect[i + 2]);
        }

        public override string Status => FormattableString.Invariant(
            $"Duel: you have {PlayersTotal} and the opponent {OpponentsTotal}; end at least {Encounter.duel.margin} lower. Left takes one number, and right takes two.");

        public override IEnumerable<Figure> Figures
        {
            get
            {
                float width = 1f / Math.Min(stack.Length, MostShown);
                return Enumerable.Range(0, Math.Min(stack.Length - Next, MostShown)).Select(i => new Figure("number", (i + 0.5f) * width, 0.5f, 0.45f * width, 0.1f, stack[Next + i]));
            }
        }

        // Plays a turn in which 1 or 2 numbers are taken.
        public void Step(int take)
        {
            int sum = stack[Next] + (take == 2 ? stack[Next + 1] : 0);
            if (OpponentsTurn) OpponentsTotal += sum;
            else PlayersTotal += sum;
            Next += take;
            OpponentsTurn = !OpponentsTurn;
            if (stack.Length - Next < 2) Outcome = (long)PlayersTotal + Encounter.duel.margin <= OpponentsTotal ? Outcome.Won : Outcome.Died;
        }

        // How many numbers to take, looking depth turns ahead. Depth 0 looks to the end.
        public int BestMove(int depth) => depth == 0 ? Better(perfect[Next + 1], perfect[Next + 2]) : Better(Minimax(Next + 1, depth - 1), Minimax(Next + 2, depth - 1));

        // It lets go before each press.
        public override Func<Buttons> Controller(EncounterProof proof) => () =>
            OpponentsTurn || Held != Buttons.None ? Buttons.None : Better(proof.table[Next + 1], proof.table[Next + 2]) == 1 ? Buttons.Left : Buttons.Right;

        protected override void Play(Buttons held, Tactic tactic, Random random)
        {
            long pressed = (held & ~Held).Across();
            if (OpponentsTurn) Step(tactic == Tactic.Random ? 1 + random.Next(2) : BestMove(tactic == Tactic.Intercept ? 0 : Encounter.duel.depth));
            else if (pressed != 0)
            {
                Step(pressed < 0 ? 1 : 2);
                Pause = thinkingTicks;
            }
        }

        // Takes what the other player can make of the rest, after one number and after two. A tie takes one.
        int Better(int afterOne, int afterTwo) => stack[Next + 1] - afterTwo < -afterOne ? 2 : 1;

        int Minimax(int place, int depth) => depth <= 0 || stack.Length - place < 2 ? 0
            : stack[place] + Math.Min(-Minimax(place + 1, depth - 1), stack[place + 1] - Minimax(place + 2, depth - 1));
    }
}
