using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// The room of a rally, a duel or a skirmish. The level plays the game when its console is touched, and this shows it.
    /// Its origin is the room's bottom left corner.
    /// </summary>
    [DisallowMultipleComponent]
    public sealed class SurefootEncounter : MonoBehaviour
    {
        /// <summary>The id of the console.</summary>
        public string id = "";
        /// <summary>"rally", "duel" or "skirmish".</summary>
        public string kind = "";
        /// <summary>The room's width and height, in local units.</summary>
        public Vector2 size;
        /// <summary>Whether to draw the game in flat colours. Turn it off to draw <see cref="Figures"/> with your own art.</summary>
        public bool draw = true;

        /// <summary>Whether the game is being played.</summary>
        public bool Playing => Bout != null;

        /// <summary>What there is to see of the game, from back to front.</summary>
        public IEnumerable<Figure> Figures => Bout?.Figures ?? Enumerable.Empty<Figure>();

        /// <summary>The score and the keys, in a line of English.</summary>
        public string Status => Bout?.Status ?? "";

        internal Bout Bout { get; set; }

        void OnGUI()
        {
            if (!draw || !Playing) return;
            Rect room = OnScreen();
            Fill(room, new Color(0.08f, 0.09f, 0.12f, 0.9f), "");
            foreach (Figure f in Figures)
                Fill(new Rect(room.x + f.X0 * room.width, room.y + (1 - f.Y1) * room.height, (f.X1 - f.X0) * room.width, (f.Y1 - f.Y0) * room.height), ColourOf(f.Role), f.Number.ToString());
            GUI.Label(room, Status);
        }

        // The room, or the middle of the screen if the camera does not show all of it.
        Rect OnScreen()
        {
            var middle = new Rect(0.15f * Screen.width, 0.2f * Screen.height, 0.7f * Screen.width, 0.6f * Screen.height);
            if (Camera.main == null) return middle;
            Vector3 low = Camera.main.WorldToScreenPoint(transform.position), high = Camera.main.WorldToScreenPoint(transform.TransformPoint(size));
            bool shown = low.x >= 0 && low.y >= 0 && high.x <= Screen.width && high.y <= Screen.height && low.x < high.x && low.y < high.y;
            // The GUI counts from the top.
            return shown ? new Rect(low.x, Screen.height - high.y, high.x - low.x, high.y - low.y) : middle;
        }

        static Color ColourOf(string role) =>
            role == "enemy" ? new Color(0.84f, 0.16f, 0.16f) : role == "pack" ? new Color(0.12f, 0.62f, 0.33f)
            : role == "ball" || role == "strike" ? new Color(0.95f, 0.75f, 0.1f) : new Color(0.2f, 0.45f, 0.85f);

        static void Fill(Rect rect, Color colour, string text)
        {
            GUI.color = colour;
            GUI.DrawTexture(rect, Texture2D.whiteTexture);
            GUI.color = new Color(1, 1, 1);
            // A label is cut to its rectangle, and a figure may be narrower than its number.
            if (text != "") GUI.Label(new Rect(rect.x + 2, rect.y, 80, 24), text);
        }
    }
}
