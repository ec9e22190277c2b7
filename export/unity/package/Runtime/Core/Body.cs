using System;
using System.Linq;
using static Surefoot.Units;

namespace Surefoot
{
    // A player's numbers in units and ticks, and the controller that they describe.
    sealed partial class Body
    {
        const long TerminalSpeed = 1024 * Pixel;
        // A rate that is more than any two speeds can differ by.
        const long Instant = 4 * TerminalSpeed;

        public readonly long HalfWidth, Height, MaxFall, MaxSlope;
        readonly Player player;
        // Each key's number, by the key's index.
        readonly long[] numbers;
        // Effects change these, and Run, in a copy.
        long jump, gravity, fallGravity;
        // The air jumps that effects add. They are spent by counting a state's AirJumps down past zero.
        int extraJumps;
        Player profile;

        public Body(Player p)
        {
            player = p;
            profile = p;
            // The body is one unit smaller than it claims, so that it fits a gap of exactly its size.
            HalfWidth = Fixed(p.width) / 2 - 1;
            Height = Fixed(p.height) - 1;
            Run = Speed(p.run_speed);
            jump = Speed(p.jump_speed);
            MaxFall = Speed(p.max_fall_speed) == 0 ? TerminalSpeed : Speed(p.max_fall_speed);
            gravity = Rate(p.gravity, 0);
            fallGravity = Rate(p.fall_gravity, gravity);
            MaxSlope = Round(Math.Tan(p.max_slope * Math.PI / 180) * Fine);
            numbers = Array.ConvertAll(Moves.Keys, Rounded);
            if (Number(Moves.ClimbSpeed) == 0) numbers[Moves.ClimbSpeed.Index] = Run / 2;
            rules = Array.FindAll(Moves.Turn, Has);
            Stomp = Moves.Stomp.Where(Has).SelectMany(rule => rule.Do).ToArray();
        }

        public long Run { get; private set; }

        // The body's numbers in pixels and seconds.
        public Player Profile => profile ?? (profile = Described());

        // Under Godot's rule a climber does not speed up until the next tick.
        public bool KeepsPacePastCrests => player.slope_speed == "godot";

        public long Speed(double pixelsPerSecond) => DivRound(Fixed(pixelsPerSecond), player.tick_rate);

        public double PixelsPerSecond(long speed) => Pixels(speed * player.tick_rate);

        public long Ticks(double seconds) => DivRound(Fixed(seconds) * player.tick_rate, Pixel);

        // A key's number for this body. Power-ups, zones and fatigue change two of them.
        public long Number(PlayerKey key)
        {
            if (key == Moves.RunSpeed) return Run;
            if (key == Moves.JumpSpeed) return jump;
            return numbers[key.Index];
        }

        public Body With(Effect e)
        {
            const int MostExtraJumps = 16;
            long scale = Fixed(e.gravity_scale == 0 ? 1 : e.gravity_scale);
            Body changed = Tired(-Speed(e.jump_speed));
            changed.Run = Math.Max(Run + Speed(e.run_speed), 1);
            changed.gravity = Clamp(gravity * scale / Pixel, 1, 4 * TerminalSpeed);
            changed.fallGravity = Clamp(fallGravity * scale / Pixel, 1, 4 * TerminalSpeed);
            changed.extraJumps = (int)Clamp(extraJumps + e.air_jumps, -player.air_jumps, MostExtraJumps);
            return changed;
        }

        // A copy whose jump has lost some speed.
        public Body Tired(long lost)
        {
            var tired = (Body)MemberwiseClone();
            tired.jump = Math.Max(jump - lost, 0);
            tired.profile = null;
            return tired;
        }

        Player Described()
        {
            Player p = player.Copy();
            p.run_speed = PixelsPerSecond(Run);
            p.jump_speed = PixelsPerSecond(jump);
            p.climb_speed = PixelsPerSecond(Number(Moves.ClimbSpeed));
            p.gravity = PixelsPerSecond(gravity * p.tick_rate);
            if (p.fall_gravity != 0) p.fall_gravity = PixelsPerSecond(fallGravity * p.tick_rate);
            p.air_jumps += extraJumps;
            return p;
        }

        bool Has(Rule rule) => rule.Needs == null || Number(rule.Needs) != 0;

        long Rounded(PlayerKey key)
        {
            double value = key.Read(player);
            switch (key.Unit)
            {
                case KeyUnit.Speed: return Speed(value);
                case KeyUnit.Rate: return Rate(value, Instant);
                case KeyUnit.Share: return Fixed(value);
                default: return (long)value;
            }
        }

        long Rate(double value, long ifZero) => value == 0 ? ifZero : DivRound(Fixed(value), (long)player.tick_rate * player.tick_rate);

        // The positions at which the body overlaps the area.
        public Area Touching(Area a) => new Area(a.X0 - HalfWidth + 1, a.Y0 - Height + 1, a.X1 + HalfWidth - 1, a.Y1 - 1);

        // The positions at which these buttons keep or take hold of a ladder. From its very top, only going down does.
        public Area Gripping(Area ladder, Buttons held) =>
            new Area(ladder.X0, ladder.Y0 - Height + 1, ladder.X1, held.Upward() >= 0 ? ladder.Y1 - 1 : ladder.Y1);

        public void Land(ref State s, int piece)
        {
            s.VY = 0;
            s.Piece = piece;
            s.Riding = 0;
            s.Coyote = player.coyote_ticks;
            s.AirJumps = player.air_jumps;
            s.Climbing = false;
        }

        // How much running, as a multiple of Fine, moves the body one unit across this slope, which is positive uphill.
        public long Effort(long slope)
        {
            if (player.slope_speed == "along") return Sqrt(Fine * Fine + slope * slope);
            return player.slope_speed == "godot" && slope > 0 ? Fine + slope * slope / Fine : Fine;
        }
    }
}
