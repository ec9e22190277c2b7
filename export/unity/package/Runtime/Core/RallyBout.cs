using System;
using System.Collections.Generic;

namespace Surefoot
{
    // A paddle at x 0 returns a bouncing ball to an opponent who never misses.
    sealed class RallyBout : Bout
    {
        public int X, Y, VX, VY, Paddle, Returns;

        readonly Rally rules;

        public RallyBout(Encounter e, int ball, int paddle, bool up) : base(e)
        {
            rules = e.rally;
            X = rules.width;
            Y = ball;
            VX = -rules.ball_vx;
            VY = up ? rules.ball_vy : -rules.ball_vy;
            Paddle = paddle;
        }

        public override string Status => $"Rally: {Returns} of {rules.returns} returns. Up and down move the paddle.";

        public override IEnumerable<Figure> Figures => new[]
        {
            new Figure("paddle", 0, (float)Paddle / rules.height, 0.02f, Math.Max((float)rules.paddle_reach / rules.height, 0.005f)),
            new Figure("ball", (float)X / rules.width, (float)Y / rules.height, 0.012f, 0.02f),
        };

        // An opponent that flees begins with the ball as far from the paddle as it can be.
        public static RallyBout Served(Encounter e, Tactic tactic, Random random) =>
            tactic == Tactic.Flee ? new RallyBout(e, e.rally.height, 0, false)
            : new RallyBout(e, random.Next(e.rally.height + 1), tactic == Tactic.Random ? random.Next(e.rally.height + 1) : e.rally.height / 2, random.Next(2) == 0);

        // If the opponent returns the ball on this tick, up says which way.
        public void Step(Buttons held, bool up)
        {
            Paddle = (int)Units.Clamp(Paddle + held.Upward() * rules.paddle_speed, 0, rules.height);
            X += VX;
            Y += VY;
            if (Y >= rules.height || Y <= 0)
            {
                VY = Y > 0 ? -rules.ball_vy : rules.ball_vy;
                Y = Y > 0 ? 2 * rules.height - Y : -Y;
            }
            if (X >= rules.width)
            {
                X = 2 * rules.width - X;
                VX = -rules.ball_vx;
                VY = up ? rules.ball_vy : -rules.ball_vy;
            }
            else if (X <= 0 && Math.Abs(Y - Paddle) <= rules.paddle_reach)
            {
                X = -X;
                VX = rules.ball_vx;
                if (++Returns == rules.returns) Outcome = Outcome.Won;
            }
            else if (X <= 0)
            {
                X = 0;
                Outcome = Outcome.Died;
            }
        }

        public override Func<Buttons> Controller(EncounterProof proof) => () => Y > Paddle ? Buttons.Up : Y < Paddle ? Buttons.Down : Buttons.None;

        protected override void Play(Buttons held, Tactic tactic, Random random) => Step(held, tactic == Tactic.Flee ? Y > Paddle : random.Next(2) == 0);
    }
}
