#if ENABLE_INPUT_SYSTEM && SUREFOOT_INPUT_SYSTEM
using Key = UnityEngine.InputSystem.Key;
#else
using Key = UnityEngine.KeyCode;
#endif

namespace Surefoot
{
    // The keyboard, under whichever input backend the project has turned on.
    static class Keys
    {
        public static Buttons Read() =>
            (Down(Key.LeftArrow) || Down(Key.A) ? Buttons.Left : Buttons.None)
            | (Down(Key.RightArrow) || Down(Key.D) ? Buttons.Right : Buttons.None)
            | (Down(Key.UpArrow) || Down(Key.W) ? Buttons.Up : Buttons.None)
            | (Down(Key.DownArrow) || Down(Key.S) ? Buttons.Down : Buttons.None)
            | (Down(Key.Space) ? Buttons.Jump : Buttons.None);

#if ENABLE_INPUT_SYSTEM && SUREFOOT_INPUT_SYSTEM
        static bool Down(Key key) => UnityEngine.InputSystem.Keyboard.current?[key].isPressed == true;
#elif ENABLE_LEGACY_INPUT_MANAGER
        static bool Down(Key key) => UnityEngine.Input.GetKey(key);
#else
        static bool Down(Key key) => false;
#endif
    }
}
