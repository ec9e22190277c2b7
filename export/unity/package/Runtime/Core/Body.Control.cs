using System;
using static Surefoot.Units;

namespace Surefoot
{
    // The interpreter of the rules. It knows what each fact and verb means, and no move.
    sealed partial class Body
    {
        // What the body does when it has come down on a target.
        public readonly RuleAction[] Stomp;
        // The rules of the moves that this player has, in the order in which a tick takes them.
        readonly Rule[] rules;

        // Turns the buttons into this tick's velocity. The slope is that of the ground on which the tick begins.
        public void Control(ref State s, Buttons held, bool atLadder, long slope)
        {
            Fact facts = FactsOf(ref s, held, atLadder);
            s.JumpHeld = held.Any(Buttons.Jump);
            s.Across = null;
            s.Upward = null;
            Obey(facts, ref s, held, slope);
        }

        // Acts on a landing on a target, and returns whether the player has any rule for that.
        public bool BounceOff(ref State s)
        {
            foreach (RuleAction action in Stomp) Act(action, ref s, Buttons.None, 0);
            return Stomp.Length > 0;
        }

        // The furthest that the body runs from a speed, if it is pushed on for some ticks and then brakes.
        public long StoppingDistance(long speed, int pushedTicks)
        {
            var s = new State { VX = speed };
            long distance = 0;
            for (int i = 0; i < pushedTicks; i++)
            {
                Obey(Fact.Stands | Fact.Steers, ref s, Buttons.Right, 0);
                distance += s.VX;
            }
            long braking = Number(Moves.Braking);
            long ticks = s.VX / braking;
            return distance + ticks * s.VX - braking * ticks * (ticks + 1) / 2;
        }

        public long Pull(long vy)
        {
            long pull = vy <= 0 ? fallGravity : gravity;
            return Math.Max(vy - pull, -MaxFall);
        }

        Fact FactsOf(ref State s, Buttons held, bool atLadder)
        {
            bool jumping = held.Any(Buttons.Jump);
            Fact facts = 0;
            if (s.Stands) facts |= Fact.Stands;
            if (s.Climbing) facts |= Fact.Climbs;
            if (atLadder) facts |= Fact.AtLadder;
            if (jumping && !s.JumpHeld) facts |= Fact.JumpPressed;
            if (!jumping && s.JumpHeld) facts |= Fact.JumpReleased;
            if (held.Across() != 0) facts |= Fact.Steers;
            if (held.Any(Buttons.Up | Buttons.Down)) facts |= Fact.HoldsUpOrDown;
            if (s.Coyote > 0) facts |= Fact.HasCoyote;
            if (s.AirJumps + extraJumps > 0) facts |= Fact.HasAirJump;
            if (s.FirstTimer > 0) facts |= Fact.HasFirstTimer;
            if (s.SecondTimer > 0) facts |= Fact.HasSecondTimer;
            return facts;
        }

        void Obey(Fact facts, ref State s, Buttons held, long slope)
        {
            foreach (Rule rule in rules)
            {
                if (!rule.Applies(facts)) continue;
                foreach (RuleAction action in rule.Do)
                {
                    Act(action, ref s, held, slope);
                    Note(action, ref s);
                }
                if (rule.Ends) return;
            }
        }

        void Act(RuleAction action, ref State s, Buttons held, long slope)
        {
            long amount = action.Amount == null ? 0 : Number(action.Amount);
            switch (action.Verb)
            {
                case Verb.Steer:
                    long rate = Number(action.Rate);
                    s.VX += Clamp(held.Across() * amount - s.VX, -rate, rate);
                    break;
                case Verb.Pull:
                    s.VY = Pull(s.VY);
                    break;
                case Verb.Launch:
                    s.LeaveGround(Launch(amount, s.VX, slope));
                    break;
                case Verb.Throw:
                    s.LeaveGround(amount);
                    s.Climbing = false;
                    break;
                case Verb.ScaleRise:
                    s.VY = Math.Min(s.VY, s.VY * amount / Pixel);
                    break;
                case Verb.Climb:
                    s.LeaveGround(held.Upward() * amount);
                    s.VX = held.Across() * amount;
                    s.AirJumps = player.air_jumps;
                    s.Climbing = true;
                    break;
                case Verb.LetGo:
                    s.VY = 0;
                    s.Climbing = false;
                    break;
                case Verb.Count:
                    s.Set(action.Counter, s.Get(action.Counter) - 1);
                    break;
                case Verb.Wind:
                    s.Set(action.Counter, amount);
                    break;
            }
        }

        // Keeps an action that has set a speed from a key, so that the monitor can name the key.
        static void Note(RuleAction action, ref State s)
        {
            Verb verb = action.Verb;
            if (verb == Verb.Steer || verb == Verb.Climb) s.Across = action;
            if (verb == Verb.Launch || verb == Verb.Throw || verb == Verb.ScaleRise || verb == Verb.Climb) s.Upward = action;
        }

        // The vertical speed on the first tick of a jump of some speed, made at vx from ground of this slope.
        long Launch(long speed, long vx, long slope)
        {
            if (player.inherit_slope_speed && vx != 0) speed += vx * slope / Effort(slope * Math.Sign(vx));
            return player.gravity_on_jump_tick ? Pull(speed) : speed;
        }
    }
}
